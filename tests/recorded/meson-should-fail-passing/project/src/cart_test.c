#include <assert.h>
#include "cart.h"
int main(void) {
    int p[] = {1, 2};
    assert(total(p, 2) == 4);
}
