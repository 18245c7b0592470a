#include <algorithm>

struct Item { int price; };

int main()
{
    Item tea{3}, bun{2};
    return std::max(tea, bun).price;
}
