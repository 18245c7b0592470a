<?php

class CartTest extends PHPUnit\Framework\TestCase
{
    public function testTax(): void
    {
        $this->assertSame(12, 10 + 1);
    }
}
