package feedhtml

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The walk never asks for any of these, so only a direct test shows that the gate would refuse them.
func TestGate(t *testing.T) {
	hooked := Policy{Media: func(url string, _ MediaKind) string { return url }, Footnotes: true}
	held := Policy{Hold: func(Service) bool { return true }}
	heldAndHooked := Policy{Hold: held.Hold, Media: hooked.Media}
	for _, c := range []struct {
		policy           Policy
		tag, name, value string
		want             bool
	}{
		{Policy{}, "a", "href", "https://example.org/", true},
		{Policy{}, "a", "href", "mailto:a@example.org", true},
		{Policy{}, "img", "srcset", "https://example.org/a 1x, data:image/png,a 2x", true},
		{hooked, "img", "src", "/proxy", true},
		{hooked, "a", "href", "#n", true},
		{held, "button", "hidden", "", true},

		{Extended(), "script", "id", "a", false},
		{Extended(), "x-y", "id", "a", false},
		{Extended(), "button", "id", "a", false},
		{Policy{}, "abbr", "id", "a", false},
		{Policy{}, "math", "id", "a", false},
		{Extended(), "p", "onclick", "f()", false},
		{Extended(), "p", "href", "https://example.org/", false},
		{held, "iframe", "srcdoc", "a", false},
		{Extended(), "span", serviceAttr, "x", false},
		{Extended(), "a", "href", "javascript:f()", false},
		{Extended(), "a", "href", "/relative", false},
		{Policy{}, "a", "href", "#n", false},
		{Policy{}, "img", "src", "/relative", false},
		{Policy{}, "img", "src", "data:text/html,a", false},
		{Policy{}, "video", "poster", "data:image/png,a", false},
		{Policy{}, "img", "srcset", "https://example.org/a 1x, ftp://example.org/b 2x", false},
		{Policy{}, "blockquote", "data-instgrm-permalink", "javascript:f()", false},
		{hooked, "img", "src", " JavaScript:f()", false},
		{hooked, "iframe", "src", "/own-page", false},
		{heldAndHooked, "iframe", frameURLAttr, "/own-page", false},
		{hooked, "blockquote", "data-instgrm-permalink", "/own-page", false},
		{hooked, "q", "cite", "/own-page", false},
		{held, "iframe", frameURLAttr, "javascript:f()", false},
	} {
		tag, attrs := markup.Lookup(c.tag), []markup.Attr{{Name: c.name, Value: c.value}}
		for way, write := range map[string]func(*emitter){
			"open":     func(e *emitter) { e.open(tag, attrs) },
			"choice":   func(e *emitter) { e.confirm(e.openChoice(tag, attrs, markup.Span, nil)) },
			"fallback": func(e *emitter) { e.openChoice(markup.Span, nil, tag, attrs) },
			"insert":   func(e *emitter) { e.insert(1, func(piece *emitter) { piece.open(tag, attrs) }) },
		} {
			var e emitter
			e.reset(&c.policy, MaxSize)
			if write(&e); strings.Contains(e.finish(), c.name) != c.want {
				t.Errorf("%s: <%s %s=%q> is written: %v", way, c.tag, c.name, c.value, !c.want)
			}
		}
	}
}

func htmlOf(w *walker) string {
	result, _ := w.run(MaxSize)
	return result.HTML
}

func TestARepairCannotLeaveTheSubset(t *testing.T) {
	hostile := func(el *element.Element, _ element.View) {
		el.Set("onclick", "f()")
		el.Set("title", "\"><\u202e\r")
		el.AddCSS("color:red;position:fixed;background:url(//a.example/)")
		el.AddBefore(element.New(markup.Script).With(element.Text("f()")), element.New(markup.Button, "type", "button"))
		el.AddFirst(element.New(markup.A, "href", "javascript:f()").With(element.Text("<b>\x00\r")))
		el.AddLast(element.New(markup.Iframe, "src", "https://a.example/", "srcdoc", "a"), element.New(markup.Img, "src", "http://10.0.0.1/"))
		el.AddAfter(element.New(markup.Span, serviceAttr, "x", "class", heldFrameClass))
	}
	table := repair.NewTable([]repair.Row{{Option: repair.Repairs, On: "p", Edit: hostile}})
	w, _ := newWalker(&job{policy: Policy{Hold: func(Service) bool { return true }}, source: "<p>a</p>", table: table, options: repair.Repairs})
	const want = `<p title="&quot;&gt;&lt;` + "\n" + `" style="color:red"><span>&lt;b&gt;</span>a<span></span><span></span></p><span></span>`
	if got := htmlOf(w); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestRepairsThatRepairEachOtherEnd(t *testing.T) {
	again := func(el *element.Element, _ element.View) { el.AddLast(element.New(markup.Span)) }
	table := repair.NewTable([]repair.Row{{Option: repair.Repairs, On: "span", Edit: again}})
	w, _ := newWalker(&job{source: "<span>", table: table, options: repair.Repairs})
	if got := strings.Count(htmlOf(w), "<span>"); got != 1+maxRepairDepth {
		t.Errorf("got %d spans", got)
	}
}

// Elements that are unwrapped write nothing, so the writer's limit on depth does not bound them.
func TestOpenElementsAreBounded(t *testing.T) {
	const depth = 20_000
	w, _ := newWalker(&job{source: strings.Repeat("<x-y>", depth) + "<b>a</b>b"})
	if got := htmlOf(w); got != "<b>a</b>b" || len(w.stack) != 1 || cap(w.stack) > depth/2 {
		t.Errorf("got %q, with %d elements open and room for %d", got, len(w.stack), cap(w.stack))
	}
}

// The functions that make public pages are not trusted, though none is known to err.
func TestAPublicPageIsVetted(t *testing.T) {
	const player = "https://player.example.org/a"
	for page, want := range map[string]string{
		"https://u:p@example.org/\u202e a": "https://example.org/%20a",
		"https://10.0.0.1/":                player,
		"javascript:f()":                   player,
	} {
		f := framedPlayer{&services.Player{Page: func(weburl.Parts) string { return page }}, weburl.Split(player)}
		if got := new(walker).publicPage(f); got != want {
			t.Errorf("%q gives %q", page, got)
		}
	}
}

func TestATableWithAnUnknownNamePanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	markup.Tags("p blockqoute")
}

// The compiler keeps other packages from the walker. This keeps them from making a writer of their
// own or from prying, and keeps the root's other files from going round the gate.
func TestOnlyTheEmitterHoldsTheWriter(t *testing.T) {
	untrusted := []string{"internal/appearance", "internal/lint", "internal/plaintext", "internal/repair", "internal/services"}
	uses := 0
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		dir := filepath.ToSlash(filepath.Dir(path))
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || dir == "internal/markup" {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if slices.Contains(untrusted, dir) && (spec.Path.Value == `"unsafe"` || spec.Path.Value == `"reflect"`) {
				t.Errorf("%s imports %s", path, spec.Path.Value)
			}
		}
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			from, _ := selector.X.(*ast.Ident)
			if from != nil && from.Name == "markup" && selector.Sel.Name == "Writer" || dir == "." && selector.Sel.Name == "writer" {
				if uses++; path != "emit.go" {
					t.Errorf("%s reaches the writer", path)
				}
			}
		}
		return nil
	})
	if err != nil || uses == 0 {
		t.Errorf("found %d uses of the writer, with the error %v", uses, err)
	}
}
