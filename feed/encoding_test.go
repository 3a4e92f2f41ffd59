package feed_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/feedhtml-go/feedhtml/feed"
)

func TestEncodings(t *testing.T) {
	little, big := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	for _, c := range []struct {
		encoding                 encoding.Encoding
		declared, charset, title string
		says, rule               string // of Parse and of Check
	}{
		{unicode.UTF8BOM, "windows-1252", "", "é語", "", "feed-encoding"},
		{unicode.UTF8BOM, "", "koi8-r", "é語", "", "feed-encoding-label"},
		{unicode.UTF8, "UTF-16", "", "é語", "", "feed-encoding"},
		{little, "UTF-16", "", "é語", "", ""},
		{big, "UTF-16", "utf-16", "é語", "", ""},
		{big, "UTF-8", "", "é語", "", "feed-encoding"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "", "utf-16le", "é語", "", ""},
		{charmap.KOI8R, "", "KOI8-R", "Да", "", ""},
		{japanese.ShiftJIS, "Shift_JIS", "", "語", "", ""},
		{charmap.Windows1252, "ISO-8859-1", "windows-1252", "é’", "", ""},
		{charmap.Windows1252, "US-ASCII", "", "é", "", "feed-encoding"},
		{unicode.UTF8, "", "'utf-8'", "é", "", ""},
		{charmap.KOI8R, "koi8-r", "binary", "Да", "", "feed-encoding-label"},
		{unicode.UTF8, "none", "", "é", "", "feed-encoding"},
		{unicode.UTF8, "utf-8", "iso-8859-1", "e", "", "feed-encoding-label"},
		{unicode.UTF8, "ISO-8859-1", "utf-8", "é", "the Content-Type says utf-8 and the XML declaration says ISO-8859-1", "feed-encoding"},
	} {
		source := `<rss version="2.0"><channel><title>T</title><item><guid>https://example.org/</guid><title>` + c.title + "</title></item></channel></rss>"
		if c.declared != "" {
			source = `<?xml version="1.0" encoding="` + c.declared + `"?>` + source
		}
		data, _ := c.encoding.NewEncoder().Bytes([]byte(source))
		from := feed.Origin{ContentType: "application/rss+xml"}
		if c.charset != "" {
			from.ContentType += "; charset=" + c.charset
		}
		f, err := feed.Parse(data, from)
		if f == nil || f.Items[0].Title != c.title || (err == nil) != (c.says == "") || !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%+v: got %+v, %v", c, f, err)
		}
		if findings, _ := feed.Check(data, from); !slices.Equal(rulesOf(findings), strings.Fields(c.rule)) {
			t.Errorf("%+v: Check gives %v", c, findings)
		}
	}
}

func TestWhichLabelsCount(t *testing.T) {
	for name, c := range map[string]struct{ source, contentType string }{
		"a declaration after a warning": {"<b>Warning</b>\n<?xml version='1.0' encoding='latin1'?>" + rss("<title>\xe9</title>"), ""},
		"no declaration in a body":      {rss("<title>é</title><description><![CDATA[<?xml version='1.0' encoding='latin1'?>]]></description>"), ""},
		"no charset for JSON":           {jsonFeed(`{"title": "é"}`), "application/json; charset=latin1"},
	} {
		if f, err := feed.Parse([]byte(c.source), feed.Origin{ContentType: c.contentType}); f == nil || f.Items[0].Title != "é" {
			t.Errorf("%s: got %+v, %v", name, f, err)
		}
	}
}
