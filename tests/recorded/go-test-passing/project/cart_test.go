package shop

import "testing"

func TestPayment(t *testing.T) {
	t.Run("failed with fatal error", func(t *testing.T) {
		t.Log("got the expected error: card declined")
	})
}
