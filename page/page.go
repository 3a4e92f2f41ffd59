// Package page is the page around sanitized posts: a script that releases held embeds with the
// user's consent, a stylesheet for the column, and a Content-Security-Policy.
//
// Put each post in an element with the class feedhtml, and link the two assets:
//
//	<link rel="stylesheet" href="/assets/feedhtml.css">
//	<script src="/assets/feedhtml.js" defer></script>
//	<div class="feedhtml">…</div>
//
// docs/page.md describes the script's settings and functions.
package page

import (
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/feedhtml-go/feedhtml"
)

var (
	//go:embed assets/feedhtml.css
	stylesheet string
	//go:embed assets/unrepaired.css
	forUnrepaired string

	//go:embed assets/script/common.js
	commonJS string
	//go:embed assets/script/consent.js
	consentJS string
	//go:embed assets/script/frames.js
	framesJS string
	//go:embed assets/script/quotes.js
	quotesJS string
	//go:embed assets/script/vendors.js
	vendorsJS string
	//go:embed assets/script/offline.js
	offlineJS string
	//go:embed assets/script/main.js
	mainJS string
)

// script is its parts in one function, so that they share their names and the page sees none.
var script = "(() => {\n'use strict';\n" +
	commonJS + consentJS + framesJS + quotesJS + vendorsJS + offlineJS + mainJS + "})();\n"

// servicesMark is where the script gets its table of services.
const servicesMark = "{ /* services */ }"

// Stylesheet returns the CSS that [Handler] serves for [feedhtml.Extended], for pages that bundle
// their assets. It suits any policy, but only [StylesheetFor] looks after colours that were not repaired.
func Stylesheet() string { return stylesheet }

// StylesheetFor returns the CSS that [Handler] serves for p. Unless p makes colours readable, it
// shows each post that has colours of its own on a light sheet, in a dark theme too.
func StylesheetFor(p feedhtml.Policy) string {
	if p.ReadableColors && !p.NoStyles { // without styles, a bgcolor cannot be given a text colour
		return stylesheet
	}
	return stylesheet + forUnrepaired
}

// Script returns the JavaScript that [Handler] serves, which knows the services of p.
// It is safe inside a script element.
func Script(p feedhtml.Policy) string {
	services := map[feedhtml.Service]feedhtml.Embed{}
	for _, e := range p.Embeds() {
		services[e.Service] = e
	}
	table, _ := json.Marshal(services) // strings always encode, with < escaped
	return strings.Replace(script, servicesMark, string(table), 1)
}
