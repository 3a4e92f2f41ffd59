package fix_test

import (
	"bytes"
	"errors"
	"flag"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
)

var corpus = flag.String("corpus", "", "a `directory` with real feeds in feeds/, and a built site in hugo-site/")

// measuredRules are those of which fix is to clear nine findings in ten.
var measuredRules = strings.Fields(`url-relative image-source dimension-value sizes-auto embed-fallback-link iframe-removed
	iframe-dimensions media-controls h1 color-without-background background-without-color`)

// enoughFindings is how many a rule needs for its own share to mean something.
const enoughFindings = 10

// TestCorpus fixes real feeds. No post may lose anything or change its id, a second run may
// change nothing, and 90% of the errors and warnings of the measured rules must go.
func TestCorpus(t *testing.T) {
	if *corpus == "" {
		t.Skip("it needs -corpus")
	}
	for _, dir := range []string{"feeds", "hugo-site"} {
		t.Run(dir, func(t *testing.T) {
			before, after := fixDirectory(t, os.DirFS(filepath.Join(*corpus, dir)))
			found, left := 0, 0
			for _, rule := range measuredRules {
				t.Logf("%-25s %4d → %d", rule, before[rule], after[rule])
				found, left = found+before[rule], left+after[rule]
				if before[rule] >= enoughFindings && after[rule]*10 > before[rule] {
					t.Errorf("%s: under 90%% is cleared", rule)
				}
			}
			t.Logf("%-25s %4d → %d", "all", found, left)
			if found == 0 || left*10 > found {
				t.Error("under 90% is cleared")
			}
		})
	}
}

// fixDirectory returns how many errors and warnings each rule has, before and after.
func fixDirectory(t *testing.T, files fs.FS) (before, after map[string]int) {
	o := fix.Options{Files: files}
	if sheets, _ := fs.Glob(files, "css/*.css"); len(sheets) > 0 {
		css, _ := fs.ReadFile(files, sheets[0])
		o.Stylesheet, _ = inline.Parse(string(css))
	}
	before, after = map[string]int{}, map[string]int{}
	count := func(counts map[string]int, data []byte) {
		findings, _ := fix.Check(data, feed.Origin{}, o)
		for _, f := range findings {
			if f.Severity > feedhtml.Note {
				counts[string(f.Rule)]++
			}
		}
	}
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".xml" && path.Ext(name) != ".json" {
			return err
		}
		data, err := fs.ReadFile(files, name)
		o.FeedPath = name
		count(before, data)
		count(after, fixRealFeed(t, data, o))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return before, after
}

func fixRealFeed(t *testing.T, data []byte, o fix.Options) []byte {
	got, err := fix.Feed(data, feed.Origin{}, o)
	if errors.Is(err, fix.ErrMalformed) {
		return got
	}
	if again, _ := fix.Feed(got, feed.Origin{}, o); err != nil || !bytes.Equal(again, got) {
		t.Errorf("%s does not settle: %v", o.FeedPath, err)
	}
	original, _ := feed.Parse(data, feed.Origin{})
	result, _ := feed.Parse(got, feed.Origin{})
	for i, item := range original.Items {
		fixed := result.Items[i]
		if missing := lost(item.HTML+item.Summary, fixed.HTML+fixed.Summary); len(missing) > 0 || fixed.ID != item.ID {
			t.Errorf("%s: item %s is now %s, and lacks %q", o.FeedPath, item.ID, fixed.ID, missing)
		}
	}
	return got
}
