// Package textdiff shows what fix changes in a file, the same way in the command and on the web page.
package textdiff

import "github.com/rogpeppe/go-internal/diff"

// Unified returns a diff of two versions of the named file that patch -p0 can apply, or "" if they are equal.
// It takes O(n log n) time in the number of lines, however many of them differ.
func Unified(name string, before, after []byte) string {
	return string(diff.Diff(name, before, name, after))
}
