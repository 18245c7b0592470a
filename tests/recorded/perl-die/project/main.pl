use strict;
use warnings;
use Cart;

my $name;
warn "Customer: " . $name . "\n";
print Cart::price("tea");
