import warnings, cart
def test_warn(): warnings.warn("error codes are deprecated", DeprecationWarning)
def test_mean(): assert cart.mean([]) == 0
