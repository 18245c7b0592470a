def total(xs)
  xs.sum(1 2)
end
