// Reader is a small feed reader. It sanitizes each item once, as it comes in, and holds its
// embeds and proxies its media each time that it is shown.
//
//	go run ./examples/reader [FILE|URL]...
//
// Without arguments it shows the Feed HTML test feed, which it also serves at /testfeed.xml.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/feedhtml-go/feedhtml/feed"
)

//go:embed testfeed.xml
var testFeed []byte

const timeout = 30 * time.Second

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "the `address` to serve on")
	proxied := flag.Bool("proxy", false, "load images and media through the reader")
	flag.Parse()

	r := newReader(*proxied)
	if flag.NArg() == 0 {
		_ = r.ingest(testFeed, feed.Origin{}) // a test holds it to have no error
	}
	for _, source := range flag.Args() {
		r.subscribe(source)
	}

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	server := http.Server{Handler: r.routes(), ReadHeaderTimeout: timeout}
	log.Fatal(server.Serve(listener))
}

// subscribe takes in the posts of a feed, and notes any error for the list of posts to show.
func (r *reader) subscribe(source string) {
	data, origin, err := load(source)
	if err == nil {
		err = r.ingest(data, origin)
	}
	if err != nil {
		r.problems = append(r.problems, fmt.Errorf("%s: %w", source, err))
	}
}

func load(source string) ([]byte, feed.Origin, error) {
	if !strings.Contains(source, "://") {
		data, err := os.ReadFile(source)
		return data, feed.Origin{}, err
	}
	response, err := (&http.Client{Timeout: timeout}).Get(source)
	if err != nil {
		return nil, feed.Origin{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, feed.Origin{}, fmt.Errorf("the server answered %s", response.Status)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, feed.MaxSize+1))
	return data, feed.Origin{URL: response.Request.URL.String(), ContentType: response.Header.Get("Content-Type")}, err
}
