TAX = 2
def total(prices):
    return sum(prices) + TAX
