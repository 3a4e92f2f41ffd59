package markup

// A Tag is a known element name. Unknown stands for every other name.
type Tag uint8

// The tags that code refers to. Tables refer to the rest by name, through Lookup.
const (
	Unknown Tag = iota
	A
	Address
	AnnotationXML
	Audio
	Blockquote
	Body
	Br
	Button
	Caption
	Code
	Col
	Colgroup
	Dd
	Desc
	Div
	Dl
	Dt
	Figure
	Font
	ForeignObject
	Form
	Frame
	Frameset
	H1
	Head
	Hr
	HTML
	Iframe
	Image
	Img
	Input
	Li
	Link
	Listing
	Mark
	Math
	Mrow
	Nobr
	Noscript
	Ol
	Optgroup
	Option
	P
	Pre
	Rb
	Rp
	Rt
	Rtc
	Ruby
	Script
	Select
	Source
	Span
	Style
	SVG
	Table
	Tbody
	Td
	Template
	Tfoot
	Th
	Thead
	Title
	Tr
	Track
	Ul
	Video
	firstUnnamed
)

var namedTags = [firstUnnamed]string{
	A: "a", Address: "address", AnnotationXML: "annotation-xml", Audio: "audio",
	Blockquote: "blockquote", Body: "body", Br: "br", Button: "button",
	Caption: "caption", Code: "code", Col: "col", Colgroup: "colgroup", Dd: "dd", Desc: "desc",
	Div: "div", Dl: "dl", Dt: "dt", Figure: "figure", Font: "font", ForeignObject: "foreignobject",
	Form: "form", Frame: "frame", Frameset: "frameset", H1: "h1", Head: "head", Hr: "hr", HTML: "html",
	Iframe: "iframe", Image: "image", Img: "img", Input: "input", Li: "li", Link: "link",
	Listing: "listing", Mark: "mark", Math: "math", Mrow: "mrow", Nobr: "nobr", Noscript: "noscript",
	Ol: "ol", Optgroup: "optgroup", Option: "option", P: "p",
	Pre: "pre", Rb: "rb", Rp: "rp", Rt: "rt", Rtc: "rtc", Ruby: "ruby", Script: "script",
	Select: "select", Source: "source", Span: "span", Style: "style", SVG: "svg", Table: "table",
	Tbody: "tbody", Td: "td", Template: "template", Tfoot: "tfoot", Th: "th", Thead: "thead",
	Title: "title", Tr: "tr", Track: "track", Ul: "ul", Video: "video",
}
