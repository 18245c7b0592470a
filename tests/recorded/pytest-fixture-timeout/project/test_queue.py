import queue


def test_saved(databse):
    assert databse


def test_next_order():
    assert queue.Queue().get()
