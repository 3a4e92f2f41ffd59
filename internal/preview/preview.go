// Package preview renders posts as a reader shows them, each with its findings, as one file.
package preview

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/digest"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
	"github.com/feedhtml-go/feedhtml/page"
)

var (
	//go:embed preview.html
	layout string
	//go:embed preview.css
	stylesheet string

	pageTemplate = template.Must(template.New("preview").Parse(layout))
)

// A Preview is a feed, or a body as a feed of one item.
type Preview struct {
	Source   string // the name of the file, or the URL
	Feed     *feed.Feed
	Findings []feed.Finding
	Policy   feedhtml.Policy
}

type post struct {
	Title, Link string
	HTML        template.HTML
	Problem     string
	report
}

// A report is findings as the template shows them, with the notes folded away.
type report struct {
	Counts []count
	Groups []digest.Group
	Notes  []digest.Group
}

type count struct {
	Severity feedhtml.Severity
	Text     string
}

func newReport(findings []feed.Finding) (r report) {
	totals := map[feedhtml.Severity]int{}
	for _, g := range digest.ByRule(findings) {
		if totals[g.Severity] += g.Count; g.Severity == feedhtml.Note {
			r.Notes = append(r.Notes, g)
		} else {
			r.Groups = append(r.Groups, g)
		}
	}
	for _, severity := range []feedhtml.Severity{feedhtml.Error, feedhtml.Warning} {
		if n := totals[severity]; n > 0 {
			r.Counts = append(r.Counts, count{severity, digest.Count(n, severity.String())})
		}
	}
	return r
}

// Write writes the page, which needs no other file. Every embed is held.
func (p Preview) Write(w io.Writer) error {
	byItem := make([][]feed.Finding, len(p.Feed.Items)+1)
	for _, f := range p.Findings {
		byItem[f.Item] = append(byItem[f.Item], f)
	}
	posts := make([]post, len(p.Feed.Items))
	for i, item := range p.Feed.Items {
		posts[i] = p.post(i+1, item)
		posts[i].report = newReport(byItem[i+1])
	}

	script := page.Script(p.Policy)
	csp := page.NewCSP(p.Policy)
	hash := sha256.Sum256([]byte(script))
	csp["script-src"][0] = "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'" // in place of 'self'
	return pageTemplate.Execute(w, map[string]any{
		"Source": p.Source, "Feed": p.Feed, "Posts": posts, "Size": digest.Count(len(posts), "post"),
		"Total": newReport(p.Findings).Counts, "Own": newReport(byItem[0]),
		"CSP": csp.String(), "Script": template.JS(script), "Style": template.CSS(page.Stylesheet() + stylesheet),
	})
}

func (p Preview) post(number int, item feed.Item) post {
	policy := p.Policy
	policy.IDPrefix = fmt.Sprintf("post-%d-", number)
	policy.Hold = func(feedhtml.Service) bool { return true }
	shown := post{Title: item.Title}
	if weburl.IsWeb(item.Link) {
		shown.Link = item.Link
	}
	if result, err := policy.Sanitize(item.HTML, item.Base); err != nil {
		shown.Problem = strings.TrimPrefix(err.Error(), "feedhtml: ")
	} else {
		shown.HTML = template.HTML(result.HTML)
	}
	return shown
}
