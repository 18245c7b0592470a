set -e
cc cart.c -o cart
echo "checking the cart"
./cart
echo done
