<?php

function checkout(array $prices)
{
    return totl($prices);
}

echo checkout([2, 3]);
