// Package peak measures how much memory a function needs at once, for tests and benchmarks.
package peak

import (
	"runtime"
	"runtime/metrics"
	"time"
)

// Heap returns by how many bytes the heap grew, at most, while f ran. Garbage that is not yet
// collected counts, as it does for a server.
func Heap(f func()) int {
	runtime.GC()
	runtime.GC() // the second empties every pool
	before := heap()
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

// Least returns the least of a few measurements, since on a busy machine the collector can fall
// behind. It stops at one that is within the limit.
func Least(limit int, measure func() int) int {
	bytes := measure()
	for try := 1; try < 5 && bytes > limit; try++ {
		bytes = min(bytes, measure())
	}
	return bytes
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
