// Package preview renders posts as a reader shows them, each with its findings, as one file.
package preview

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/page"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/frame.css
	frameCSS string
	//go:embed assets/posts.css
	postsCSS string
	//go:embed assets/common.js
	commonJS string
	//go:embed assets/passage.js
	passageJS string
	//go:embed assets/findings.js
	findingsJS string
	//go:embed assets/switches.js
	switchesJS string
)

var (
	templates = template.Must(template.New("").Funcs(template.FuncMap{"count": textpos.Count}).
			ParseFS(templateFiles, "assets/*.html"))

	stylesheet = frameCSS + postsCSS
	script     = "(() => {\n'use strict';\n" + commonJS + passageJS + findingsJS + switchesJS + "})();\n"
)

// A Preview is a feed or a body, and how to show it.
type Preview struct {
	Source string // the name of the file, or the URL
	Data   []byte
	Origin feed.Origin
	IsBody bool // Data is one body in UTF-8, and Origin.URL is its link

	// Asked is the URL that the user gave, if Data was fetched. If that and Origin.URL are on
	// loopback, the feed is a development server's, and its own links and pictures are kept.
	Asked string

	// HoldMedia shows a placeholder for each remote picture, and has the page's CSP block all remote media.
	HoldMedia bool

	Policy feedhtml.Policy
	Fix    fix.Options
}

// heldPicture is a grey box with the outline of a picture.
const heldPicture = "data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'%20width='160'%20height='90'" +
	"%20viewBox='0%200%20160%2090'%20style='background:%238883'%3E" +
	"%3Cpath%20d='M62%2031h36v28H62zm0%2024l12-12%208%208%205-5%2011%2011'" +
	"%20fill='none'%20stroke='%23888'/%3E%3C/svg%3E"

// holdMedia is a Policy.Media hook. Audio and video get a source that is empty.
func holdMedia(_ string, kind feedhtml.MediaKind) string {
	switch kind {
	case feedhtml.MediaImage, feedhtml.MediaCandidate, feedhtml.MediaPoster:
		return heldPicture
	}
	return "data:,"
}

// A Page is a preview that is ready to be written. It needs no other file, and every embed is held.
type Page struct {
	Preview
	Now, Fixed *version
	Refusal    error // why there is no fixed version
}

// Page reads, checks and fixes the feed or the body.
func (p Preview) Page() (*Page, error) {
	if p.HoldMedia {
		p.Policy.Media = holdMedia
	}
	current, err := p.read(p.Data)
	if err != nil {
		return nil, err
	}
	fixed, refusal := p.readFixed(current)
	return &Page{p, current, fixed, refusal}, nil
}

// Write writes the page as it goes, since that may be many times the size of the feed.
func (p *Page) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	err := templates.ExecuteTemplate(out, "preview.html", struct {
		*Page
		Script template.JS
		Style  template.CSS
	}{p, template.JS(p.script()), template.CSS(page.StylesheetFor(p.Policy) + stylesheet)})
	return cmp.Or(err, out.Flush())
}

func (p Preview) script() string { return page.Script(p.Policy) + script }

// CSP returns the page's Content-Security-Policy: a reader's, but for a page that has no other file and no form.
// It depends only on Policy and HoldMedia. A page that shows the preview in a frame must allow as much.
func (p Preview) CSP() page.CSP {
	csp, hash := page.NewCSP(p.Policy), sha256.Sum256([]byte(p.script()))
	csp["script-src"][0] = "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'" // in place of 'self'
	csp["default-src"], csp["form-action"] = nil, nil
	if p.HoldMedia {
		csp["img-src"], csp["media-src"] = []string{"data:"}, []string{"data:"}
	}
	return csp
}

// WriteFailure writes a page that says why there is no preview.
func WriteFailure(w io.Writer, cause error) error {
	return templates.ExecuteTemplate(w, "failure.html",
		map[string]any{"Cause": cause.Error(), "Style": template.CSS(stylesheet)})
}
