package feedhtml_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/feedhtml-go/feedhtml"
)

// With what is known of the site, Check also finds a picture that has no file.
func ExampleSite_Check() {
	site := feedhtml.Site{ImageSize: func(string) (width, height int, err error) { return 0, 0, fs.ErrNotExist }}
	const body = `<img src="https://bees.example.com/hive.png" alt="A hive" width="8" height="6">`
	findings, err := site.Check(body, feedhtml.Base{Link: "https://bees.example.com/"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(findings)
	// Output: [1:6: warning: the site has no file for the picture hive.png [image-missing]]
}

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
