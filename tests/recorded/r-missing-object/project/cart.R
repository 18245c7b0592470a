total <- function(prices) sum(prices) + shiping
print(total(c(1, 2)))
