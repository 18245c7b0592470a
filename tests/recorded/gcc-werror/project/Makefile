CFLAGS = -Wall -Werror

cart: cart.o
	$(CC) -o $@ $^
