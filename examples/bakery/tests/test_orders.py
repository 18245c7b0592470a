import pytest

from bakery.orders import Order


def test_unknown_bread_is_an_error():
    with pytest.raises(ValueError):
        Order(cronut=1)


def test_negative_count_fails():
    with pytest.raises(ValueError):
        Order(rye=-1)


def test_flour_adds_up():
    assert Order(rye=2, pretzel=1).flour_grams() == 1080


def test_one_loaf():
    assert Order(sourdough=1).total_cents() == 560


def test_bakers_dozen():
    assert Order(croissant=13).total_cents() == 12 * 190


def test_receipt():
    assert Order(baguette=2).receipt() == "Total: 5.60"


def test_empty_order_is_free():
    assert Order().total_cents() == 0
