name: shop
motto: tea: hot
