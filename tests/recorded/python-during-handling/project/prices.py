def price(prices, item, default=0):
    try:
        return prices[item]
    except KeyError:
        return defualt


price({}, "tea")
