package feedhtml

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A view is all that repairs and lint get of the walker. It answers questions, and writes nothing.
type view struct{ w *walker }

var _ element.View = view{}

func (v view) Fate(el *element.Element) element.Fate { return v.w.policy.fateOf(el) }

func (v view) KeepsAttribute(el *element.Element, name string) bool {
	if name == "style" {
		return !v.w.policy.NoStyles
	}
	return elementRules[el.Tag].attributeIndex(name) >= 0
}

func (view) KeepsDeclaration(d *element.Declaration) bool {
	rule, _ := refusalOf(d)
	return rule == nil
}

// base returns what a question's references are resolved against. Questions cost no budget and each
// copies the base, so one that is longer than any real URL counts as none.
func (v view) base() weburl.Base {
	base := v.w.base()
	if len(base.String()) > longestBase {
		return weburl.Base{}
	}
	return base
}

func (v view) URL(ref string) string {
	href, _, _ := v.w.policy.resolve(v.base, clean(ref), asImage)
	return href
}

func (v view) LosesLink(ref string) bool {
	// A fragment may lead into the post.
	if strings.HasPrefix(weburl.Trim(ref), "#") {
		return false
	}
	href, _, _ := v.w.policy.resolve(v.base, clean(ref), asLink)
	return href == ""
}

func (v view) IsPlayer(href string) bool { return v.w.playerAt(asHTTPS(weburl.Split(href))) != nil }

func (v view) Page() string { return v.base().String() }

func (v view) Within(c element.Context) bool { return v.w.within(c) }

func (v view) ContentCount() int { return v.w.out.contentCount() }

func (v view) Here() element.Place {
	return element.Place{Depth: int32(len(v.w.stack) - 1), Serial: v.w.current().serial}
}

func (v view) Encloses(at element.Place, t markup.Tag) bool {
	if int(at.Depth) >= len(v.w.stack) {
		return false
	}
	f := &v.w.stack[at.Depth]
	return f.serial == at.Serial && f.isItself && v.w.out.encloses(f.handle, t)
}
