//go:build !js

package feedfile

// In a browser the size of the download matters most, so a program that reads dates there
// imports the database itself.

import _ "time/tzdata" // a reader in a bare container has no zone database of its own
