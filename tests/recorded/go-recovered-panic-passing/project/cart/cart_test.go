package cart

import (
	"log"
	"runtime/debug"
	"testing"
)

func TestRecovers(t *testing.T) {
	defer func() { log.Printf("panic: %v\n%s", recover(), debug.Stack()) }()
	var m map[string]int
	m["a"] = 1
}
