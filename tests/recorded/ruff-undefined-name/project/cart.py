def total(prices):
    result = sum(prices)
    return result + tax
