check_PROGRAMS = shop cart_test
shop_SOURCES = src/main.c src/cart.c
cart_test_SOURCES = src/cart_test.c src/cart.c
TESTS = $(check_PROGRAMS)
