package fix

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// style adds the rules of the site's stylesheet, which may be nil, and the body's own to its style attributes.
func style(body string, sheet *inline.Sheet) (string, error) {
	if sheet == nil && !strings.Contains(markup.Lower(body), "<style") {
		return body, nil
	}
	styled, err := cmp.Or(sheet, new(inline.Sheet)).AddToPost(body)
	if err != nil {
		return body, fmt.Errorf("its styles cannot be inlined: %w", err)
	}
	return styled, nil
}
