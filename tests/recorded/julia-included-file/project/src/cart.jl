function total(prices)
    sum = 0.0
    for price in prices
        sum += price
    end
    return sum
end
