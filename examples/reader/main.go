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
		r.ingest(testFeed, feed.Origin{})
	}
	for _, source := range flag.Args() {
		if data, origin, err := load(source); err != nil {
			log.Printf("%s: %v", source, err)
		} else {
			r.ingest(data, origin)
		}
	}

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	server := http.Server{Handler: r.routes(), ReadHeaderTimeout: timeout}
	log.Fatal(server.Serve(listener))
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
