//go:build !js

package feedfile

// A reader in a bare container has no zone database of its own. In a browser the size of the
// download matters more, so a program that reads dates there imports the package itself.
import _ "time/tzdata"
