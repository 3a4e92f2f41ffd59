// Sanitize shows the library's main job: one item in, Feed HTML out.
//
//	go run ./examples/sanitize
package main

import (
	"fmt"
	"log"

	"github.com/feedhtml-go/feedhtml"
)

const (
	title = "Week 12: <em>all four</em> hives &amp; a video"
	body  = `<p onclick="track()">See <a href="../week-11/">last week</a>.<script>track()</script>
<img data-src="hives.jpg" alt="Four hives" width="800" height="600">
<iframe src="//www.youtube.com/embed/CpQnZgZCIo8?autoplay=1" width="560" height="315"></iframe>`
)

func main() {
	policy := feedhtml.Extended()
	policy.MaxBytes = feedhtml.RFCSize
	result, err := policy.Sanitize(body, feedhtml.Base{Link: "https://bees.example.com/notes/week-12/"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(feedhtml.Title(title))
	fmt.Println(result.HTML)
	fmt.Println("image:", result.Image)
	fmt.Println("embeds:", result.Services)
}
