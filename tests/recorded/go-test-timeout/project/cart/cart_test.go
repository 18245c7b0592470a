package cart

import "testing"

func TestCheckout(t *testing.T) {
	done := make(chan bool)
	<-done
}
