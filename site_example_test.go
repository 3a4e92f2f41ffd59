package feedhtml_test

import (
	"fmt"
	"log"

	"github.com/feedhtml-go/feedhtml"
)

// An editor can offer each edit to the author. Package fix makes them all.
func ExampleSite_Edits() {
	const body = `<img src="hive.png" alt="A hive">`
	site := feedhtml.Site{ImageSize: func(string) (width, height int, err error) { return 800, 600, nil }}
	edits, err := site.Edits(body, feedhtml.Base{Link: "https://bees.example.com/"})
	if err != nil {
		log.Fatal(err)
	}
	for e := range edits {
		fmt.Printf("%s: %q becomes %q\n", e.Rule, body[e.Offset:e.End], e.Text)
	}
	// Output:
	// url-relative: "hive.png" becomes "https://bees.example.com/hive.png"
	// img-dimensions: "" becomes " width=\"800\""
	// img-dimensions: "" becomes " height=\"600\""
}
