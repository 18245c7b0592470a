import pytest, uuid
@pytest.mark.parametrize("x", [str(uuid.uuid4())])
def test_id(x): pass
