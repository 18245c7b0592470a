CFLAGS = -g

cart: cart.o
	$(CC) -o $@ $^
