package tax

import _ "example.com/shop/cart"
