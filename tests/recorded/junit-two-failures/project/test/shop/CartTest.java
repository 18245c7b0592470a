package shop;

import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Test;

public class CartTest {
    @Test
    public void addsUp() {
        assertEquals(5, 2 * 3);
    }

    @Test
    public void firstItem() {
        assertEquals("tea", new java.util.ArrayList<>(List.of()).get(0));
    }
}
