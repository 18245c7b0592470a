#include <assert.h>

static int total(int price, int count) { return price + count; }

int main(void) {
    assert(total(2, 3) == 6);
}
