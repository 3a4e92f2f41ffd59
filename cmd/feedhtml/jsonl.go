package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/feedhtml-go/feedhtml"
)

// maxLine holds the largest body even if JSON spells each byte with six.
const maxLine = 7 * feedhtml.MaxSize

// usualLine is the largest buffer that is kept for the next line.
const usualLine = 1 << 20

var errLineTooLong = fmt.Errorf("over the limit of %d MiB for a line", maxLine>>20)

type request struct {
	ID       json.RawMessage `json:"id"` // given back as it came
	Link     string          `json:"link"`
	FeedURL  string          `json:"feed_url"`
	Title    string          `json:"title"`
	HTML     string          `json:"html"`
	IDPrefix string          `json:"id_prefix"`
}

// lines answers each JSON line of a file. Only a failure to read or write ends it early.
func (s *sanitizer) lines(name string) error {
	file, err := open(s.cmd, name)
	if err != nil {
		return err
	}
	defer file.Close()
	reader := bufio.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))

	var line []byte
	for number := 1; ; number++ {
		line, err = readLine(reader, line[:0])
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("%s: %w", name, err)
		}
		failed := s.line(number, line)
		if failed != nil || err != nil {
			return failed
		}
		if cap(line) > usualLine { // a coprocess lives long, and must not keep the room of its largest line
			line = nil
		}
	}
}

// readLine appends a line to buf, but no more of it than shows that it is too long.
func readLine(r *bufio.Reader, buf []byte) ([]byte, error) {
	for {
		part, err := r.ReadSlice('\n')
		if len(buf) <= maxLine {
			buf = append(buf, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return buf, err
		}
	}
}

func (s *sanitizer) line(number int, line []byte) error {
	var r request
	var err error
	trimmed := bytes.TrimSpace(line)
	switch {
	case len(line) > maxLine:
		err = errLineTooLong
	case len(trimmed) == 0:
		return nil
	case trimmed[0] != '{':
		err = errors.New("not a JSON object")
	default:
		err = json.Unmarshal(trimmed, &r)
	}
	wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	if isWrongType {
		err = fmt.Errorf("%q must be a string, not %s", wrong.Field, wrong.Value)
	}
	if r.ID == nil {
		r.ID = json.RawMessage(`""`)
	}
	if err != nil {
		return s.fail(r.ID, fmt.Errorf("line %d: %w", number, err))
	}
	base := feedhtml.Base{Link: cmp.Or(r.Link, s.base.Link), FeedURL: cmp.Or(r.FeedURL, s.base.FeedURL)}
	policy := s.policy
	policy.IDPrefix = cmp.Or(r.IDPrefix, policy.IDPrefix)
	return s.item(policy, itemLine{ID: r.ID, Link: s.link(base), Title: feedhtml.Title(r.Title), HTML: r.HTML}, base)
}
