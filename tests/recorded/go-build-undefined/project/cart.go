package shop

func Total(total int) int {
	return totl
}
