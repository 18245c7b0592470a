package shop.till;

public class Prices {
    static int parse(String text) {
        return Integer.parseInt(text);
    }

    public static void main(String[] args) {
        try {
            System.out.println(parse("3 EUR"));
        } catch (RuntimeException e) {
            throw new IllegalStateException("could not load the price list", e);
        }
    }
}
