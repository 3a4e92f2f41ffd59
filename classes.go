package feedhtml

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// fallbackPrefix marks what stands in for a feed extension (RFC-8, Fallback HTML).
const fallbackPrefix = "without-extension-"

// maxClassName is RFC-8's limit on an extension's name. It serves for languages too.
const maxClassName = 64

func (el *element) hasClass(name string) bool {
	for class := range words(el.get("class")) {
		if class == name {
			return true
		}
	}
	return false
}

// extensionOf returns the name of the extension that a class marks the fallback of, or "".
func extensionOf(class string) string {
	name, ok := strings.CutPrefix(class, fallbackPrefix)
	if !ok || len(name) > maxClassName || !madeOf(name, lowerLetters+digits+"-") || strings.Trim(name, "-") != name {
		return ""
	}
	return name
}

func isLanguageClass(class string) bool {
	name, ok := strings.CutPrefix(class, "language-")
	return ok && len(name) <= maxClassName && madeOf(name, wordChars+"-+#.")
}

// vetClass keeps fallback classes. quotes.go adds the marker of an embed.
func vetClass(w *walker, a attribute) (string, bool) {
	languages := w.policy.CodeLanguages && (w.el.Tag == markup.Code || w.el.Tag == markup.Pre)
	if !languages && w.audit == nil && !strings.Contains(a.value, fallbackPrefix) {
		return "", false
	}
	var kept []string
	dropped := false
	for class := range words(a.value) {
		if extensionOf(class) != "" || languages && isLanguageClass(class) {
			kept = append(kept, class)
		} else {
			dropped = true
		}
	}
	if dropped {
		w.report(lint.ClassRemoved, a.Range)
	}
	return strings.Join(kept, " "), len(kept) > 0
}

// isFallback reports whether el stands in for an extension that the reader supports.
func (w *walker) isFallback(el *element) bool {
	for class := range words(el.get("class")) {
		if name := extensionOf(class); name != "" && slices.Contains(w.policy.Extensions, name) {
			return true
		}
	}
	return false
}
