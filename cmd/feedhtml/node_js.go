package main

import (
	"os"
	"slices"
	"syscall/js"
	_ "time/tzdata" // for dates that name a zone; internal/feedfile leaves it out of the smaller library
)

// In the npm package, js/src/command.js supplies what Go cannot get from Node by itself.
func init() {
	node := js.Global()
	os.Args = append(os.Args[:1], stringsOf(node.Get("args"))...)
	for pair := range slices.Chunk(stringsOf(node.Get("env")), 2) {
		_ = os.Setenv(pair[0], pair[1]) // it refuses only a name that the command never reads
	}
	isTerminalFD = func(fd int) bool { return node.Call("isatty", fd).Bool() }
}

func stringsOf(array js.Value) (all []string) {
	for i := range array.Length() {
		all = append(all, array.Index(i).String())
	}
	return all
}
