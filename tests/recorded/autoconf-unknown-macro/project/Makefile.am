bin_PROGRAMS = shop
shop_SOURCES = src/main.c src/cart.c
