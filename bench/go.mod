module github.com/feedhtml-go/feedhtml/bench

go 1.26.0

replace github.com/feedhtml-go/feedhtml => ../

require (
	github.com/feedhtml-go/feedhtml v0.0.0-00010101000000-000000000000
	github.com/mmcdole/gofeed v1.4.2
)

require (
	github.com/bits-and-blooms/bitset v1.20.0 // indirect
	github.com/mazznoer/csscolorparser v0.2.0 // indirect
	github.com/mmcdole/goxpp/v2 v2.0.0 // indirect
	github.com/nlnwa/whatwg-url v0.6.2 // indirect
	github.com/rivo/uniseg v0.4.7 // indirect
	github.com/tdewolff/parse/v2 v2.8.20 // indirect
	golang.org/x/net v0.64.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)
