package cart

import "testing"

func TestTotal(t *testing.T) {
	t.Log("opening the till")
	t.Log("adding two items")
	if got := Total([]int{1, 2}); got != 4 {
		t.Fatalf("Total = %d, want 4", got)
	}
}
