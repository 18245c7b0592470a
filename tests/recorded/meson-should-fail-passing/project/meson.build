project('shop', 'c', default_options: ['warning_level=2'])
dependency('libtill', required: false)
test('error handling', executable('shop', 'src/main.c', 'src/cart.c'))
test('known bug', executable('cart_test', 'src/cart_test.c', 'src/cart.c'), should_fail: true)
