package shop;

public class Cart {
    int total(int[] prices) {
        int total = 0;
        for (int price : prices) {
            totl += price;
        }
        return total;
    }
}
