package shop;

import org.junit.jupiter.api.Test;

class TaxTest {
    @Test void small() { Tax.on(1); }
    @Test void large() { Tax.on(100); }
    @Test void zero() { Tax.on(0); }
}
