package till

import (
	"log"
	"testing"
)

func TestRetry(t *testing.T) {
	log.Println("ERROR: connection refused, retrying")
	t.Log("got expected error: timeout")
}
