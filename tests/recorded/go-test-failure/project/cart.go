package shop

func Total(price, count int) int { return price + count }
