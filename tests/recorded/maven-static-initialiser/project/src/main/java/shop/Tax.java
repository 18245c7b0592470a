package shop;

class Tax {
    static final int RATE = Integer.parseInt("20%");
    static int on(int price) { return price * RATE / 100; }
}
