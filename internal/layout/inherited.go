package layout

import (
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// inherited is a value that elements pass on to their content, as CSS does a colour. It is a stack
// with an entry for each open element that has set one.
type inherited[T any] []inheritance[T]

type inheritance[T any] struct {
	from  element.Place
	value T
}

// at returns the value that an element with tag t inherits here, or outside if no ancestor has set one.
func (s *inherited[T]) at(t markup.Tag, v element.View, outside T) T {
	for len(*s) > 0 {
		last := &(*s)[len(*s)-1]
		if v.Encloses(last.from, t) {
			return last.value
		}
		*s = (*s)[:len(*s)-1] // that element has ended
	}
	return outside
}

// pass gives a value to the content of the current element.
func (s *inherited[T]) pass(v element.View, value T) {
	*s = append(*s, inheritance[T]{v.Here(), value})
}
