project('shop', 'c', default_options: ['warning_level=2'])
test('main', executable('shop', 'src/main.c', 'src/cart.c'))
test('cart', executable('cart_test', 'src/cart_test.c', 'src/cart.c'))
