use Test::More tests => 2;

is(0, 0, "starts empty");
is(10 + 1, 12, "adds tax");
