// Package peak measures how much memory a function needs at once, for tests and benchmarks.
package peak

import (
	"os"
	"os/exec"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

// stopTheWorld makes the program wait while the collector runs.
const stopTheWorld = "gcstoptheworld=2"

// Steady runs a top-level test's body in a process whose collector stops the program. The usual one
// runs beside it and falls behind on a busy machine, so that [Heap] would measure the machine's load.
func Steady(t *testing.T, body func()) {
	t.Helper()
	if strings.Contains(os.Getenv("GODEBUG"), stopTheWorld) {
		body()
		return
	}
	child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "GODEBUG="+stopTheWorld)
	out, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Errorf("in a process of its own: %v\n%s", err, out)
	}
}

// Heap returns by how many bytes the heap grew, at most, while f ran. Garbage that is not yet
// collected counts, as it does for a server. A test calls it inside [Steady].
func Heap(f func()) int {
	runtime.GC()
	before := Live() // the second collection empties every pool
	done, result := make(chan struct{}), make(chan int)
	go func() {
		highest := before
		for ticks := time.Tick(100 * time.Microsecond); ; {
			select {
			case <-ticks:
				highest = max(highest, heap())
			case <-done:
				result <- max(highest, heap())
				return
			}
		}
	}()
	f()
	close(done)
	return <-result - before
}

// Live returns the bytes that are still in use after a collection. A pool keeps its content through one.
func Live() int {
	runtime.GC()
	return heap()
}

func heap() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}
