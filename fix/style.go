package fix

import (
	"cmp"
	"fmt"

	"github.com/feedhtml-go/feedhtml/inline"
)

// style adds the rules of the site's stylesheet, which may be nil, and the body's own to its style attributes.
func style(body string, sheet *inline.Sheet) (string, error) {
	styled, err := cmp.Or(sheet, new(inline.Sheet)).Add(body)
	if err != nil {
		return body, fmt.Errorf("its styles cannot be inlined: %w", err)
	}
	return styled, nil
}
