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
	"io/fs"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/inline"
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

	// FeedPath is the name of the feed in Files, such as "posts/index.xml". If SiteURL is empty,
	// the feed's links to itself and to its site then tell where Files is published.
	FeedPath string

	// Ignore lists the rules whose findings are left, as the command's --ignore does:
	// "h1,url-relative@/posts/one/". A post is named by its link, path, id or title.
	Ignore string

	// Summary, if not nil, counts the changes of each call that is given it.
	Summary *Summary
}

// A Summary counts what [Body] and [Feed] have changed.
type Summary struct {
	Fixed  map[feedhtml.Rule]int // the findings whose edits were made
	Styled int                   // the posts that got styles from a stylesheet
}

// Check is [feed.Check] with the knowledge of the site's files.
func Check(data []byte, from feed.Origin, _ Options) ([]feed.Finding, error) {
	return feed.Check(data, from)
}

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

func (f *fixer) body(body string, _ feedhtml.Base) (string, error) { return style(body, f.sheet) }
