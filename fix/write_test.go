package fix

import (
	"slices"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
)

func TestAnEditCannotEndItsCDATASection(t *testing.T) {
	file, err := feedfile.Read([]byte(`<rss><channel><item><description><![CDATA[<p>a]]b</p>]]></description></item></channel></rss>`), "", "")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range file.Entries() {
		edited := func(edit feedhtml.Edit) (string, error) {
			return rewrite(file, e.Body, newRevision(e.Body.HTML).apply(slices.Values([]feedhtml.Edit{edit})))
		}
		if got, err := edited(feedhtml.Edit{Offset: 3, End: 4, Text: "]]>"}); got != "<![CDATA[<p>]]]]><![CDATA[>]]b</p>]]>" {
			t.Errorf("got %s, %v", got, err)
		}
		// Here the mark would form across the edge of the edit.
		if got, err := edited(feedhtml.Edit{Offset: 6, End: 7, Text: ">"}); err == nil {
			t.Errorf("got %s", got)
		}
	}
}
