#include <algorithm>
#include <vector>
#include "item.h"
int main() {
    int unused;
    std::vector<Item> items(2);
    std::sort(items.begin(), items.end());
}
