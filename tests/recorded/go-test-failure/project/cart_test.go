package shop

import "testing"

func TestErrorPage(t *testing.T) {
	t.Log("showing the error page")
}

func TestTotal(t *testing.T) {
	if got := Total(2, 3); got != 6 {
		t.Errorf("total is %d, want 6", got)
	}
}
