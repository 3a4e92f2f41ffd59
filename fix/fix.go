// Package fix rewrites a publisher's bodies as Feed HTML, so that readers show what the author meant.
//
// It makes URLs absolute, moves a stylesheet into style attributes, turns what the subset lacks
// into what it has, and removes what readers drop anyway. It makes no request, and invents no
// content. What needs a person, such as a missing alt or a private URL, stays as it is, for
// [feedhtml.Check] and [feed.Check] to report. So it is no sanitizer: give it only your own posts.
//
// Fixing a result again changes nothing.
package fix

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/publish"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// Options say what is known of the site. The zero Options fix all that a body shows by itself.
type Options struct {
	// Stylesheet is the site's CSS. What Feed HTML allows of it moves into style attributes.
	Stylesheet *inline.Sheet

	// Files are the site's files, from which images get their width and height: PNG, JPEG, GIF,
	// WebP, AVIF and SVG. With the FS of an [os.Root], no symbolic link leads out of the site.
	Files fs.FS

	// SiteURL is where the root of Files is published, such as "https://example.com/blog/".
	// If it is empty, that is the root of each post's host.
	SiteURL string
}

// maxPasses is twice what real posts take. One repair may call for another, as when a player that
// was loaded lazily needs a fallback link, or a heading that has moved down matches other CSS.
const maxPasses = 8

var errUnsettled = errors.New("its repairs do not settle")

// Body returns a body as Feed HTML. One that has nothing to fix comes back byte for byte, and so does
// one that is too broken to tell what was meant, such as one that ends inside a tag.
//
// With an error, such as [feedhtml.ErrTooLarge] or [inline.ErrTooComplex], the body comes back as it was.
func Body(body string, base feedhtml.Base, o Options) (string, error) {
	return newFixer(o).body(body, base)
}

// A fixer fixes the bodies of one site.
type fixer struct {
	sheet  *inline.Sheet // nil if there is none
	images *images
}

func newFixer(o Options) *fixer { return &fixer{o.Stylesheet, newImages(o.Files, o.SiteURL)} }

func (f *fixer) body(body string, base feedhtml.Base) (string, error) {
	if len(body) <= feedhtml.MaxSize && swallowsText(body) {
		return body, nil
	}
	fixed := body
	for range maxPasses {
		next, err := f.pass(fixed, base)
		switch {
		case err != nil:
			return body, err
		case next != fixed:
			fixed = next
		case fixed != body && f.improves(body, fixed, base):
			return fixed, nil
		default:
			return body, nil
		}
	}
	return body, errUnsettled
}

// pass styles a body and walks it once.
func (f *fixer) pass(body string, base feedhtml.Base) (string, error) {
	found, err := report(body, base)
	if err != nil || found.rules[lint.TagInText] {
		return found.escapeTextTags(body), err // before anything else takes them for elements
	}
	unique := uniqueTo(body)
	styled, err := style(body, f.sheet, unique)
	if err != nil {
		return "", err
	}
	if styled.html != body {
		found, _ = report(styled.html, base) // if it is too large, so says the walk
	}
	if found.rules[lint.ScriptRemoved] {
		found.addUnfilled(styled.html, base)
	}
	aside := newAside(body, styled, unique)
	publisher := repair.Publisher{
		Finding: found.on, HasH1: found.rules[lint.H1], HidesItself: styled.hidesItself,
		SharesShapes: found.rules[lint.SVGRemoved] && strings.Contains(body, "<use"),
		ImageSize:    func(ref string) (int, int) { return f.images.size(ref, base) },
		PlayerPage:   publish.PlayerPage, SetAside: aside.element, SetURLsAside: aside.urls,
	}
	walked, err := publish.Walk(publish.Job{
		Body: styled.html, Link: base.Link, FeedURL: base.FeedURL, Repairs: publisher.Table(), Options: repair.PublisherOptions,
	})
	if aside.isTangled {
		return body, err
	}
	return aside.putBack(walked), err
}

// improves reports whether a fixed body is more than another spelling of the original: it has
// lost a finding, or a stylesheet has changed what readers show.
func (f *fixer) improves(body, fixed string, base feedhtml.Base) bool {
	if clearsAny(body, fixed, base) {
		return true
	}
	if f.sheet == nil {
		return false
	}
	styled, _ := f.sheet.Add(body)
	before, _ := feedhtml.Sanitize(body, base)
	after, _ := feedhtml.Sanitize(fixed, base)
	return styled != body && before.HTML != after.HTML
}
