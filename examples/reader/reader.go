package main

import (
	_ "embed"
	"fmt"
	"html/template"
	"log"
	"net/http"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/page"
)

//go:embed reader.html
var layout string

type reader struct {
	policy   feedhtml.Policy
	proxy    *proxy // nil if media load directly
	template *template.Template
	posts    []post
	problems []error // of the feeds that could not be read whole
}

func newReader(proxied bool) *reader {
	r := &reader{policy: feedhtml.Extended()}
	if proxied {
		r.proxy = newProxy()
	}
	helpers := template.FuncMap{
		"media": r.media, "hasPrefix": strings.HasPrefix, "duration": duration, "dir": direction,
	}
	r.template = template.Must(template.New("page").Funcs(helpers).Parse(layout))
	return r
}

// media returns the URL from which the browser loads a picture or an enclosure.
func (r *reader) media(url string) string {
	if r.proxy == nil {
		return url
	}
	return r.proxy.path(url)
}

// display makes stored HTML ready for the page.
func (r *reader) display(p post) (feedhtml.Result, error) {
	policy := r.policy
	policy.IDPrefix = fmt.Sprintf("post-%d-", p.Number)
	policy.Hold = func(feedhtml.Service) bool { return true } // the script knows what the user has allowed
	policy.Media = func(url string, _ feedhtml.MediaKind) string { return r.media(url) }
	return policy.Show(p.sanitized)
}

func (r *reader) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/", page.Handler(r.policy))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		r.render(w, nil, map[string]any{"Posts": r.posts, "Problems": r.problems})
	})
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
	shown, err := r.display(r.posts[number-1])
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	r.render(w, shown.Services, map[string]any{"Post": r.posts[number-1], "Body": template.HTML(shown.HTML)})
}

// render sends a page that admits only the services whose embeds are on it.
func (r *reader) render(w http.ResponseWriter, services []feedhtml.Service, data map[string]any) {
	csp := page.NewCSPFor(r.policy, services)
	if r.proxy != nil {
		csp["img-src"], csp["media-src"] = []string{"'self'", "data:"}, []string{"'self'"}
	}
	w.Header().Set("Content-Security-Policy", csp.String())
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if err := r.template.Execute(w, data); err != nil {
		log.Print(err)
	}
}
