local prices = { milk = { cents = 200 } }

local function price(item)
  return prices[item].cents
end

print(price("tea"))
