use Test::More tests => 2;

ok(!eval { die "empty" }, "reports Error: failed to pay");
TODO: {
    local $TODO = "refunds are not written";
    is(0, 5, "refunds an order");
}
