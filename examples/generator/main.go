// Generator writes an RSS feed, with package fix for its bodies. Its test checks that feed as readers will see it.
//
//	go run ./examples/generator
//	go test ./examples/generator
package main

import (
	"encoding/xml"
	"log"
	"os"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
)

const (
	site      = "https://notes.example.com/"
	highlight = `.code { color: #e6e6e6; background-color: #22262e } .code .keyword { color: #ff9d7a }`
)

type post struct{ slug, title, body string }

var posts = []post{
	{"defer", "On defer", `<p>It runs last:</p><pre class="code"><span class="keyword">defer</span> f.Close()</pre>`},
	{"desk", "My desk", `<h1>At last</h1><img src="desk.jpg" alt="A desk with two lamps" width="1200" height="800">`},
}

type item struct {
	Title       string `xml:"title"`
	Link        string `xml:"link"`
	Description string `xml:"description"`
}

type rss struct {
	Version     string `xml:"version,attr"`
	Title       string `xml:"channel>title"`
	Link        string `xml:"channel>link"`
	Description string `xml:"channel>description"`
	Items       []item `xml:"channel>item"`
}

func generate(posts []post) ([]byte, error) {
	sheet, err := inline.Parse(highlight)
	if err != nil {
		return nil, err
	}
	feed := rss{Version: "2.0", Title: "Notes", Link: site, Description: "Short notes on programming"}
	for _, p := range posts {
		// A post is written for the site. Readers need its URLs absolute, and its highlighting in style attributes.
		link := site + p.slug + "/"
		body, err := fix.Body(p.body, feedhtml.Base{Link: link}, fix.Options{Stylesheet: sheet})
		if err != nil {
			return nil, err
		}
		feed.Items = append(feed.Items, item{p.title, link, body})
	}
	data, err := xml.MarshalIndent(feed, "", "  ")
	return []byte(xml.Header + string(data) + "\n"), err
}

func main() {
	data, err := generate(posts)
	if err == nil {
		_, err = os.Stdout.Write(data)
	}
	if err != nil {
		log.Fatal(err)
	}
}
