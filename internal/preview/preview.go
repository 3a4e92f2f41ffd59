// Package preview renders posts as a reader shows them, each with its findings, as one file.
package preview

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/digest"
	"github.com/feedhtml-go/feedhtml/page"
)

//go:embed assets
var assets embed.FS

var (
	templates = template.Must(template.New("").Funcs(template.FuncMap{"count": digest.Count}).ParseFS(assets, "assets/*.html"))

	stylesheet = join("frame.css", "posts.css")
	script     = "(() => {\n\"use strict\";\n" + join("common.js", "passage.js", "findings.js", "switches.js") + "})();\n"
)

func join(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		part, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err)
		}
		all.Write(part)
	}
	return all.String()
}

// A Preview is a feed or a body, and how to show it.
type Preview struct {
	Source string // the name of the file, or the URL
	Data   []byte
	Origin feed.Origin
	IsBody bool // Data is one body in UTF-8, and Origin.URL is its link

	// Asked is the URL that the user gave, if Data was fetched. If that and Origin.URL are on
	// loopback, the feed is a development server's, and its own links and pictures are kept.
	Asked string

	Policy feedhtml.Policy
	Fix    fix.Options
}

// Write writes the page, which needs no other file. Every embed is held.
func (p Preview) Write(w io.Writer) error {
	now, err := p.read(p.Data)
	if err != nil {
		return err
	}
	fixed, refusal := p.readFixed(now)
	scripts := page.Script(p.Policy) + script
	return templates.ExecuteTemplate(w, "preview.html", map[string]any{
		"Source": p.Source, "Now": now, "Fixed": fixed, "Refusal": refusal, "IsExtended": p.Policy.Repairs,
		"CSP": contentPolicy(p.Policy, scripts), "Script": template.JS(scripts), "Style": template.CSS(page.StylesheetFor(p.Policy) + stylesheet),
	})
}

// contentPolicy is a reader's, but for a page that has no other file and no form.
func contentPolicy(p feedhtml.Policy, script string) string {
	csp, hash := page.NewCSP(p), sha256.Sum256([]byte(script))
	csp["script-src"][0] = "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'" // in place of 'self'
	csp["default-src"], csp["form-action"] = nil, nil
	return csp.String()
}

// WriteFailure writes a page that says why there is no preview.
func WriteFailure(w io.Writer, cause error) error {
	return templates.ExecuteTemplate(w, "failure.html", map[string]any{"Cause": cause.Error(), "Style": template.CSS(stylesheet)})
}
