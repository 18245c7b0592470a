import pytest

from cart import total


def test_error_free_when_empty():
    assert total([]) == 0


def test_total():
    assert total(["tea", "bun"]) == 6


class TestStock:
    def test_jam(self):
        assert total(["jam"]) == 4


@pytest.mark.xfail(reason="fails until refunds exist")
def test_refund():
    assert total([]) == -3
