package lint

import "github.com/feedhtml-go/feedhtml/internal/weburl"

// fixable lists the rules whose findings package fix clears, in any body that it rewrites.
// Those that it clears only at times are left out, such as a drawing's, which may be too large.
var fixable = []Rule{
	TagInText, ScriptRemoved, StylesheetRemoved, EventHandler, FormRemoved, ElementLook, AttributeLook, TableWidth,
	CSSProperty, CSSFont, CSSValue, PercentPadding, ColorWithoutBackground, BackgroundWithoutColor, FixedWidth, HiddenContent,
	SizesAuto, MediaControls, H1, URLRelative, URLCredentials, IframeDimensions, CharacterRemoved,
	Misnested, UnclosedElement, TooDeep,
	ClassRemoved, AttributeRemoved, AttributeValue, AttributeOverwritten, ElementUnwrapped, InvisibleRemoved,
	CSSIgnored, CSSImportant, StrayTag,
}

// MeantURL returns the URL that the finding on an address without its scheme says to write, or "" for any other reference.
func MeantURL(ref string) string {
	if !weburl.IsRelative(ref) {
		return ""
	}
	return meantURL(ref)
}
