package main

import (
	"fmt"
	"io"

	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

const clearLine = "\r\x1b[K"

// progress is one line on a terminal that says which of many files is being checked.
// The zero value shows nothing.
type progress struct {
	terminal    io.Writer
	done, total int
}

func newProgress(w io.Writer, total int) progress {
	if total < 2 || !isTerminal(w) {
		return progress{}
	}
	return progress{terminal: unguarded(w), total: total}
}

func (p *progress) show(name string) {
	const maxName = 60 // so that the line does not wrap
	p.done++
	if p.terminal != nil {
		name = textpos.Inert(textpos.Quote(name, maxName))
		fmt.Fprintf(p.terminal, "%s[%d/%d] %s", clearLine, p.done, p.total, name)
	}
}

func (p *progress) clear() {
	if p.terminal != nil {
		fmt.Fprint(p.terminal, clearLine)
	}
}
