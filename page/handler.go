//go:build !feedhtml_nohttp

// The tag leaves net/http out of the WebAssembly builds, which serve nothing.

package page

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/feedhtml-go/feedhtml"
)

// Handler serves feedhtml.js and feedhtml.css, under whatever path it is mounted at.
func Handler(p feedhtml.Policy) http.Handler {
	assets := map[string]http.HandlerFunc{
		"feedhtml.js":  assetHandler("text/javascript", Script(p)),
		"feedhtml.css": assetHandler("text/css", StylesheetFor(p)),
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		serve := assets[path.Base(r.URL.Path)]
		switch {
		case serve == nil:
			http.NotFound(w, r)
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
		default:
			serve(w, r)
		}
	})
}

// assetHandler has the browser revalidate each time, so that the asset always fits this version's markup.
func assetHandler(mediaType, content string) http.HandlerFunc {
	etag := fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(content)))
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", etag)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
	}
}
