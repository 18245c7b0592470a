PRICES = {"tea": 3, "bun": 2}


def total(items):
    return sum(PRICES[item] for item in items)
