//go:build js && wasm

// Command library is the WebAssembly module behind the npm package's sanitize, check and fix.
// js/src/options.js has checked the name and the type of every option that it gets.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
)

// options holds the options of all three functions.
type options struct {
	feedhtml.Base

	Extended bool
	Hold     bool
	Policy   json.RawMessage // the fields to change in the zero or the extended policy

	CSS    []string
	Ignore string
}

func main() {
	js.Global().Set("maxSize", feedhtml.MaxSize)
	js.Global().Set("call", js.FuncOf(func(_ js.Value, args []js.Value) any {
		result, err := call(args[0].String(), args[1].String(), args[2].String())
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		encoded, _ := json.Marshal(result) // plain data always encodes
		return map[string]any{"json": string(encoded)}
	}))
	select {} // stay alive for the calls
}

func call(function, body, optionsJSON string) (any, error) {
	var o options
	if err := json.Unmarshal([]byte(optionsJSON), &o); err != nil {
		return nil, err
	}
	switch function {
	case "check":
		return feedhtml.Check(body, o.Base)
	case "fix":
		return fixBody(body, o)
	default:
		return sanitize(body, o)
	}
}

func sanitize(body string, o options) (any, error) {
	var policy feedhtml.Policy
	if o.Extended {
		policy = feedhtml.Extended()
	}
	if err := json.Unmarshal(o.Policy, &policy); err != nil {
		return nil, err
	}
	if err := policy.Validate(); err != nil {
		return nil, err
	}
	if o.Hold {
		policy.Hold = func(feedhtml.Service) bool { return true }
	}
	return policy.Sanitize(body, o.Base)
}

func fixBody(body string, o options) (fixed string, err error) {
	fixOptions := fix.Options{Ignore: o.Ignore}
	if len(o.CSS) > 0 {
		fixOptions.Stylesheet, err = inline.Parse(o.CSS...)
		if err != nil {
			return "", err
		}
	}
	return fix.Body(body, o.Base, fixOptions)
}
