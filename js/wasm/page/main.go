//go:build js && wasm

// Command page is the WebAssembly module behind the web page. js/web/worker.js calls it.
package main

import (
	"encoding/json"
	"errors"
	"strings"
	"syscall/js"
	_ "time/tzdata" // for dates that name a zone; a browser has no database to offer

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/preview"
	"github.com/feedhtml-go/feedhtml/internal/textdiff"
)

func main() {
	js.Global().Set("maxSize", feed.MaxSize)
	js.Global().Set("decodeHTML", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return feedfile.DecodeHTML(bytesOf(args[0]), "")
	}))
	js.Global().Set("review", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, err := review(bytesOf(args[0]), args[1].String())
		if err != nil {
			return map[string]any{"error": err.Error(), "isNotFeed": errors.Is(err, feed.ErrNotFeed)}
		}
		return answer
	}))
	select {} // stay alive for the calls
}

// review previews and fixes a feed or a body. The settings are fields of a [preview.Preview].
func review(data []byte, settingsJSON string) (map[string]any, error) {
	p := preview.Preview{Data: data}
	if err := json.Unmarshal([]byte(settingsJSON), &p); err != nil {
		return nil, err
	}
	page, err := p.Page()
	if err != nil {
		return nil, err
	}
	var html strings.Builder
	if err := page.Write(&html); err != nil {
		return nil, err
	}
	if page.Refusal != nil {
		return map[string]any{"preview": html.String(), "refusal": page.Refusal.Error()}, nil
	}
	return map[string]any{
		"preview": html.String(),
		"fixed":   arrayOf(page.Fixed.Data),
		"patch":   arrayOf([]byte(textdiff.Unified(p.Source, data, page.Fixed.Data))),
		"diff":    textdiff.Unified(p.Source, asUTF8(data), asUTF8(page.Fixed.Data)),
	}, nil
}

// asUTF8 decodes a feed. A body is UTF-8 already.
func asUTF8(data []byte) []byte {
	if file, err := feedfile.Read(data, "", ""); err == nil {
		return []byte(file.Source)
	}
	return data
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func arrayOf(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
