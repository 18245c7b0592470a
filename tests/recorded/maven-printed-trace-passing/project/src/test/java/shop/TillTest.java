package shop;

class TillTest {
    @org.junit.jupiter.api.Test
    void retries() {
        System.err.println("ERROR payment failed, retrying");
        new java.io.IOException("Connection reset").printStackTrace();
    }
}
