def test_ok(): pass
def test_total():
    assert 2 + 3 == 6
