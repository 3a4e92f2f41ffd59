package feedfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

// TestHowATextIsWritten marks with ⌖ the bytes that a new body must replace.
func TestHowATextIsWritten(t *testing.T) {
	for _, c := range []struct {
		marked  string
		kind    Kind
		writing Writing
	}{
		{"<rss><item><description>⌖ &lt;p>a⌖</description></item></rss>", HTML, Escaped},
		{"<rss><item><description>⌖\n<![CDATA[a]]>\n⌖</description></item></rss>", Untagged, CDATA},
		{`<feed><entry><content type="xhtml">⌖<div>a</div>⌖</content></entry></feed>`, XHTML, Inline},
		{`<feed><entry><content mode="base64">⌖YQ==⌖</content></entry></feed>`, Plain, Base64},
		{`{"version":"jsonfeed.org","items":[{"content_html":"⌖\"a\"⌖"}]}`, HTML, JSONString},
	} {
		parts := strings.Split(c.marked, "⌖")
		f, err := Read([]byte(strings.Join(parts, "")), "", "")
		if err != nil || f.Len() != 1 || len(f.SyntaxErrors()) > 0 {
			t.Fatalf("%s: got %+v, %v", c.marked, f, err)
		}
		for _, e := range f.Entries() {
			if body := e.Body; body.Kind != c.kind || body.Writing != c.writing || body.At != (Span{From: len(parts[0]), To: len(parts[0] + parts[1])}) {
				t.Errorf("%s: got %+v", c.marked, body)
			}
		}
	}
}

func TestByteOffsets(t *testing.T) {
	for label, e := range map[string]encoding.Encoding{
		"utf-8": unicode.UTF8BOM, "utf-16": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"shift_jis": japanese.ShiftJIS, "iso-2022-jp": japanese.ISO2022JP, "gb18030": simplifiedchinese.GB18030,
	} {
		save := func(body string) string {
			data, _ := e.NewEncoder().String(`<?xml version="1.0" encoding="` + label + `"?><rss><item><title>日本</title><description>` + body + "</description></item></rss>")
			return data
		}
		data := save("文a字")
		f, err := Read([]byte(data), "", "")
		if err != nil || f.Len() != 1 {
			t.Fatal(label, err)
		}
		for _, entry := range f.Entries() {
			at := f.ByteOffsets([]byte(data), []int{entry.Body.At.From, entry.Body.At.To})
			body, _ := f.Encoding.NewEncoder().String("本")
			if got := data[:at[0]] + body + data[at[1]:]; got != save("本") {
				t.Errorf("%s: got %q, want %q", label, got, save("本"))
			}
		}
	}
}

func TestJSONOfTheWrongType(t *testing.T) {
	for member, want := range map[string]int{
		`"expired": "no"`: 1, `"hubs": {}`: 1, `"title": 7`: 1, `"author": {"avatar": false}`: 1, `"next_url": []`: 1,
		`"expired": false`: 0, `"hubs": []`: 0, `"title": null`: 0, `"_own": 7`: 0,
	} {
		f, err := Read([]byte(`{"version": "jsonfeed.org", `+member+"}"), "", "")
		if err != nil || len(f.Channel.Faults) != want || want > 0 && f.Channel.Faults[0].MayChangeResult() {
			t.Errorf("%s: got %+v, %v", member, f.Channel.Faults, err)
		}
	}
}
