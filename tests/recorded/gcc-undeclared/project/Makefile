CFLAGS = -Wall

cart: src/cart.o
	$(CC) -o $@ $^
