#include <stdlib.h>

int main(void) {
    int *prices = calloc(2, sizeof *prices);
    free(prices);
    return prices[0];
}
