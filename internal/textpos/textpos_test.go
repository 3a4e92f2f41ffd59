package textpos

import "testing"

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"std::error::Error at [::1], ## [a]": "std::error::Error at [::1], ## [a]",
		"::error::a":                         ": :error::a",
		"a\r\n\u00a0:::stop":                 "a \u00a0: : :stop",
		"a###[error]##vso[task]":             "a### [error]##vso [task]",
		"\x1b[2J\u009b\u202e\xff":            `\u001b[2J\u009b\u202e` + "\ufffd",
	} {
		if got := Inert(text); got != want {
			t.Errorf("Inert(%q) = %q, want %q", text, got, want)
		}
	}
}
