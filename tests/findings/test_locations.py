"""Every printed form of a location, against the built-in rules."""

import pytest

from marked_logs import analysis_of

LOCATIONS = [
    ("src/cart.c:12:5: error: no", "src/cart.c:12:5"),
    ("\x1b[1msrc/cart.c\x1b[0m:\x1b[33m12\x1b[0m:5: \x1b[31merror\x1b[0m: no", "src/cart.c:12:5"),
    ("/home/zoë/my shop/café.c:12:5: error: no", "/home/zoë/my shop/café.c:12:5"),
    (r"C:\Users\Ada Byron\shop\cart.go:7:2: undefined: x", r"C:\Users\Ada Byron\shop\cart.go:7:2"),
    (r"src\cart.rs:7:2: no", r"src\cart.rs:7:2"),
    ("~/shop/cart.ts:4", "~/shop/cart.ts:4"),
    ("src/cart.ts(3,33): error TS7016: no", "src/cart.ts:3:33"),
    (r"D:\a\my shop\Cart.cs(12,9): error CS0103: no", r"D:\a\my shop\Cart.cs:12:9"),
    (r"C:\Program Files (x86)\Kit\io.h(12): error C2065: no", r"C:\Program Files (x86)\Kit\io.h:12"),
    ("[ERROR] /my shop/Cart.java:[14,9] cannot find symbol", "/my shop/Cart.java:14:9"),
    ("[ERROR] /D:/a/shop/Cart.java:[14,9] cannot find symbol", "D:/a/shop/Cart.java:14:9"),
    ('  File "/my shop/café.py", line 4, in total', "/my shop/café.py:4"),
    (r'  File "C:\shop\cart.py", line 4', r"C:\shop\cart.py:4"),
    ("   @ Shop ~/my shop/src/cart.jl:4", "~/my shop/src/cart.jl:4"),
    (r"   @ Shop C:\shop\src\cart.jl:4 [inlined]", r"C:\shop\src\cart.jl:4"),
    (" [2] total(::Int64) at /shop/src/cart.jl:4", "/shop/src/cart.jl:4"),
    ("Test Failed at /my shop/test/runtests.jl:8", "/my shop/test/runtests.jl:8"),
    ("  Expression: #= /shop/cart.jl:4 =# @inferred total()", "/shop/cart.jl:4"),
    ("\tat com.acme.Cart.total(Cart.java:14)", "com/acme/Cart.java:14"),
    ("\tat app//com.acme.CartKt$total$1.invoke(Cart.kt:14)", "com/acme/Cart.kt:14"),
    ("    at total (/my shop/cart.js:2:9)", "/my shop/cart.js:2:9"),
    ("    at file:///shop/cart.mjs:2:9", "/shop/cart.mjs:2:9"),
    ("    at total (file:///C:/shop/cart.mjs:2:9)", "C:/shop/cart.mjs:2:9"),
    ("    at total (file:///my%20shop/caf%C3%A9.mjs:2:9)", "/my shop/café.mjs:2:9"),
    ("    at total (/shop/100%25/cart.js:2:9)", "/shop/100%25/cart.js:2:9"),
    ("    at total (webpack://shop/./src/cart.js:2:9)", "src/cart.js:2:9"),
    ("\t/my shop/main.go:4 +0x1d", "/my shop/main.go:4"),
    ("    cart_test.go:11: got 3", "cart_test.go:11"),
    (" --> src/main.rs:2:18", "src/main.rs:2:18"),
    ("thread 'main' panicked at src/main.rs:2:5:", "src/main.rs:2:5"),
    ("thread 'main' panicked at 'no', src/main.rs:2:5", "src/main.rs:2:5"),
    (r"   at Shop.Cart.Total() in C:\my shop\Cart.cs:line 3", r"C:\my shop\Cart.cs:3"),
    ("\tfrom lib/cart.rb:3:in 'Cart#total'", "lib/cart.rb:3"),
    ("\tfrom /my shop/cart.rb:3:in `total'", "/my shop/cart.rb:3"),
    ("#0 /shop/cart.php(5): total()", "/shop/cart.php:5"),
    ("PHP Warning:  no in /my shop/cart.php on line 5", "/my shop/cart.php:5"),
    ("Died at lib/Cart.pm line 6.", "lib/Cart.pm:6"),
    ("lua: cart.lua:4: attempt to index a nil value", "cart.lua:4"),
    ("\tcart.lua:4: in main chunk", "cart.lua:4"),
    ("./build.sh: line 6: cmkae: command not found", "./build.sh:6"),
    ("./build.sh: 6: cmkae: not found", "./build.sh:6"),
    ("#1  0x00005555 in total (n=3) at src/cart.c:6", "src/cart.c:6"),
    ("    #0 0x55d1 in total /shop/cart.c:6:12", "/shop/cart.c:6:12"),
    ("CMake Error at cmake/Zip.cmake:5 (find_package):", "cmake/Zip.cmake:5"),
    ("CMake Error at CMakeLists.txt:5 (find_package):", "CMakeLists.txt:5"),
    ("Dockerfile:14", "Dockerfile:14"),
    ("FAILED tests/test_cart.py::TestCart::test_total[1-2] - assert 1 == 2", "tests/test_cart.py"),
    ("/my shop/cart.js\n  1:1  warning  no  semi\n  3:10  error  no  no-undef", "/my shop/cart.js:3:10"),
]
OTHER_TEXT = [
    "started at 12:30:45",
    "2026-01-05T10:00:00.123Z ready",
    "connect to db.example.com:5432 failed",
    "dial tcp 10.0.0.1:443: i/o timeout",
    "listening on [::1]:8080 and localhost:3000",
    "GET https://example.com/app.js:12:3",
    "connect to https://docs.example.rs:443/x",
    "resolved org.slf4j:slf4j-api:1.7.36",
    "resolved com.acme:shop.java:1.7.36",
    "FROM python:3.11",
    "pulling registry.example/team/app:12",
    "pulling registry.example:5000/team/app:12",
    "image acme/shop.js:18-alpine",
    "    at 2026-01-05 10:00:00",
    "    at Mon Jan  5 10:00:00",
    "bash: line 1: x: command not found",
    "sleep(5)",
]


def last_frames(log):
    analysis = analysis_of(log)
    return analysis.frames_at(log.count("\n"))


@pytest.mark.parametrize(("log", "location"), LOCATIONS)
def test_a_location_is_read(log, location):
    frames = [each._replace(path=each.portable_path) if each.package else each for each in last_frames(log)]
    assert [*map(str, frames)] == [location]


@pytest.mark.parametrize("log", OTHER_TEXT)
def test_times_hosts_versions_and_tags_are_none(log):
    assert last_frames(log) == []
