prices = [1, 2, 3]
total = sum(prices))
println(total)
