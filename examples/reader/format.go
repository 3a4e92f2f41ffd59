package main

import (
	"fmt"
	"unicode"
)

// duration returns a length as a player shows it, such as 4:07 or 1:02:03.
func duration(seconds int) string {
	minutes := seconds / 60
	if minutes < 60 {
		return fmt.Sprintf("%d:%02d", minutes, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", minutes/60, minutes%60, seconds%60)
}

// direction returns the dir attribute for a title or an excerpt. With dir="auto", a browser
// goes by the first letter alone, which is wrong for Hebrew that begins with a name in Latin letters.
func direction(text string) string {
	lead := 0 // of right-to-left letters over the others
	for _, r := range text {
		if unicode.In(r, unicode.Hebrew, unicode.Arabic) {
			lead++
		} else if unicode.IsLetter(r) {
			lead--
		}
	}
	if lead > 0 {
		return "rtl"
	}
	return "auto"
}
