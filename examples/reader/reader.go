package main

import (
	_ "embed"
	"fmt"
	"html/template"
	"log"
	"net/http"
	"strconv"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/page"
)

var (
	//go:embed reader.html
	layout    string
	templates = template.Must(template.New("page").Parse(layout))
)

// A post is what a real reader would keep in its database.
type post struct {
	Number                     int
	Feed, Title, Link, Excerpt string
	sanitized                  string
}

type reader struct {
	policy feedhtml.Policy
	proxy  *proxy // nil if media load directly
	posts  []post
}

func newReader(proxied bool) *reader {
	r := &reader{policy: feedhtml.Extended()}
	if proxied {
		r.proxy = newProxy()
	}
	return r
}

func (r *reader) ingest(data []byte, origin feed.Origin) {
	parsed, err := feed.Parse(data, origin)
	if err != nil {
		log.Print(err) // a damaged feed still gives the items that can be read
	}
	if parsed == nil {
		return
	}
	policy := r.policy
	policy.MaxBytes = feedhtml.RFCSize
	for _, item := range parsed.Items {
		result, err := policy.Sanitize(item.HTML, item.Base)
		if err != nil {
			log.Printf("%q: %v", item.ID, err)
			continue
		}
		excerpt, _ := policy.Excerpt(result.HTML, 160) // a result is never too large
		r.posts = append(r.posts, post{len(r.posts) + 1, parsed.Title, item.Title, item.Link, excerpt, result.HTML})
	}
}

// display makes stored HTML ready for the page.
func (r *reader) display(p post) (template.HTML, error) {
	policy := r.policy
	policy.IDPrefix = fmt.Sprintf("post-%d-", p.Number)
	policy.Hold = func(feedhtml.Service) bool { return true } // the script knows what the user has allowed
	if r.proxy != nil {
		policy.Media = r.proxy.path
	}
	result, err := policy.Sanitize(p.sanitized, feedhtml.Base{})
	return template.HTML(result.HTML), err
}

func (r *reader) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/", page.Handler(r.policy))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { r.render(w, map[string]any{"Posts": r.posts}) })
	mux.HandleFunc("GET /post/{number}", r.showPost)
	mux.HandleFunc("GET /testfeed.xml", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/atom+xml")
		_, _ = w.Write(testFeed)
	})
	if r.proxy != nil {
		mux.Handle("GET /media/{signature}", r.proxy)
	}
	return mux
}

func (r *reader) showPost(w http.ResponseWriter, request *http.Request) {
	number, _ := strconv.Atoi(request.PathValue("number"))
	if number < 1 || number > len(r.posts) {
		http.NotFound(w, request)
		return
	}
	body, err := r.display(r.posts[number-1])
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	r.render(w, map[string]any{"Post": r.posts[number-1], "Body": body})
}

func (r *reader) render(w http.ResponseWriter, data map[string]any) {
	csp := page.NewCSP(r.policy)
	if r.proxy != nil {
		csp["img-src"], csp["media-src"] = []string{"'self'", "data:"}, []string{"'self'"}
	}
	w.Header().Set("Content-Security-Policy", csp.String())
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if err := templates.Execute(w, data); err != nil {
		log.Print(err)
	}
}
