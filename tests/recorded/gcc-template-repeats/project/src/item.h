struct Item { int price; };
