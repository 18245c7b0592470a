package shop;

import org.junit.Test;

public class CartTest {
    @Test
    public void survivesABadPrice() {
        try {
            Integer.parseInt("free");
        } catch (NumberFormatException e) {
            e.printStackTrace();
        }
    }
}
