package main

func last(prices []int) int {
	return prices[len(prices)]
}

func main() {
	println(last([]int{2, 3}))
}
