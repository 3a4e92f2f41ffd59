package repair

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
)

// dropFormulaCopy removes the HTML rendering that KaTeX writes after each formula. Its stylesheet
// would hide one of the two.
func dropFormulaCopy(el *element.Element, _ element.View) {
	el.Removed = strings.HasSuffix(el.Source()[:el.From], "</math></span>") && el.HasClass("katex-html")
}
