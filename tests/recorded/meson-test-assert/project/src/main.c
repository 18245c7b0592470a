#include "cart.h"
int main(void) { int p[] = {1, 2}; return total(p, 2) != 3; }
