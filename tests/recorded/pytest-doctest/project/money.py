def cents(x):
    """Convert.

    >>> cents(1.5)
    150
    """
    return x * 100
