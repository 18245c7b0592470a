SECRET_KEY="x"; INSTALLED_APPS=["shop"]; ROOT_URLCONF="shop.urls"
