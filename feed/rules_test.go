package feed_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/testkit/ruledoc"
)

func TestRulesAreDocumented(t *testing.T) {
	ruledoc.Test(t, "../docs/feed-rules.md", feed.Rules(), func(label, example string) (findings []feedhtml.Finding, err error) {
		var inFile []feed.Finding
		switch kind, contentType, _ := strings.Cut(label, " served as "); kind {
		case "page":
			inFile = feed.CheckPage([]byte(example), feed.Origin{})
		case "feed in UTF-16":
			example, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(example)
			fallthrough
		default:
			inFile, err = feed.Check([]byte(example), feed.Origin{ContentType: contentType})
		}
		for _, f := range inFile {
			findings = append(findings, f.Finding)
		}
		return findings, err
	})
}
