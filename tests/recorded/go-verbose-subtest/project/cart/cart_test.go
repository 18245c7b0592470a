package cart

import "testing"

func TestTotal(t *testing.T) {
	for _, c := range []struct {
		name string
		in   []int
		want int
	}{{"empty", nil, 0}, {"two items", []int{1, 2}, 4}, {"one", []int{1}, 1}} {
		t.Run(c.name, func(t *testing.T) {
			t.Logf("adding %v", c.in)
			if got := Total(c.in); got != c.want {
				t.Errorf("Total(%v) = %d, want %d", c.in, got, c.want)
			}
		})
	}
}
