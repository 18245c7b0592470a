package Cart;
my %prices = (milk => 2);

sub price {
    my ($item) = @_;
    return $prices{$item} // die "no price for $item";
}
1;
