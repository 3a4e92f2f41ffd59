package repair

// The elements that two of the rows need to see.
const (
	colorElements  = "pre code mark" + AnyWithAttributes
	columnElements = "table td th li dd blockquote" + AnyWithAttributes
)

// layoutRows keep a post readable in a narrow column, in a light or a dark theme. The first
// ones restate what the subset would drop, so that the later ones can judge it.
var layoutRows = []Row{
	{Option: CSSDirection, On: AnyWithAttributes, Edit: directionToDir},
	{Option: Repairs, On: AnyWithAttributes, Edit: keepLooks},
	{Option: Repairs, On: directedBlocks + AnyWithAttributes, New: newDirector},
	{Option: Repairs, On: "h1 h2 h3" + AnyWithAttributes, New: newTypesetter},
	{Option: Repairs, On: columnElements, New: newColumnFitter},
	{Option: ReadableColors, On: colorElements, New: newColorFixer},
}
