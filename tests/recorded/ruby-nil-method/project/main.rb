require_relative "lib/cart"

puts "Adding up the cart"
$stdout.flush
puts Cart.new.total([nil])
