package lint

// fixable lists the rules whose findings package fix clears, in any body that it rewrites.
// Those that it clears only at times are left out, such as a drawing's, which may be too large.
var fixable = []Rule{
	ScriptRemoved, StylesheetRemoved, EventHandler, FormRemoved, ElementLook, AttributeLook, DimensionValue, TableWidth,
	CSSProperty, CSSFont, CSSValue, PercentPadding, ColorWithoutBackground, FixedWidth, HiddenContent,
	SizesAuto, MediaControls, H1, URLRelative, URLCredentials, IframeDimensions, CharacterRemoved,
	Misnested, UnclosedElement, TooDeep,
	ClassRemoved, AttributeRemoved, AttributeValue, AttributeOverwritten, ElementUnwrapped, InvisibleRemoved,
	CSSIgnored, CSSImportant, StrayTag,
}
