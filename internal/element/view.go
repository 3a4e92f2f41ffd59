package element

import "github.com/feedhtml-go/feedhtml/internal/markup"

// A View is all that a repair or a lint rule may know of the walk. Nothing in it writes.
type View interface {
	// Fate returns what the policy does with an element.
	Fate(*Element) Fate
	// KeepsAttribute reports whether the policy may write an attribute of an element.
	KeepsAttribute(el *Element, name string) bool
	// KeepsDeclaration reports whether a declaration is in the subset.
	KeepsDeclaration(*Declaration) bool
	// URL returns the absolute URL that a reference stands for, or "" if an image could not have it.
	URL(ref string) string
	// LosesLink reports whether a link to a reference leaves only its text.
	LosesLink(ref string) bool
	// IsPlayer reports whether an iframe with this absolute URL is kept.
	IsPlayer(href string) bool
	// Page returns the URL that references are resolved against, or "".
	Page() string

	// Within reports whether the current element is, or is inside, any of the contexts.
	Within(Context) bool
	// ContentCount returns how many texts, images and players are written so far.
	ContentCount() int
	// Here names the current element, for Encloses.
	Here() Place
	// Encloses reports whether the element at a place was written with its attributes, and
	// whether a t, or text if t is Unknown, would be written inside it now.
	Encloses(at Place, t markup.Tag) bool
}

// A Place names an element of the input for as long as it is open.
type Place struct{ Depth, Serial int32 }

// A Context is a set of facts about an element and its ancestors.
type Context uint16

// The contexts. Those after the gap are not told by a name alone, so the walk sets them.
const (
	InCode Context = 1 << iota
	InNoscript
	InButton
	InFigure
	InPicture
	InLink
	InHeading
	InPre
	InCodeTag

	InEmbed     // in a vendor's blockquote
	AfterSource // in a picture, after a source that was kept
	InFitted    // in an element that has Edits.FitsContent
	InConcealed // in what the author hid; known only until the lead image is found
)

var contexts = func() (byTag [256]Context) {
	for context, names := range map[Context]string{
		InCode:     "pre code kbd samp tt xmp",
		InNoscript: "noscript",
		InButton:   "button",
		InFigure:   "figure",
		InPicture:  "picture",
		InLink:     "a",
		InHeading:  "h1 h2 h3 h4 h5 h6",
		InPre:      "pre",
		InCodeTag:  "code",
	} {
		for _, t := range markup.Tags(names) {
			byTag[t] |= context
		}
	}
	return byTag
}()

// ContextOf returns the context that an element gives its content.
func ContextOf(t markup.Tag) Context { return contexts[t] }
