package feedhtml

import (
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// nextCandidate reads one image candidate (HTML Standard, "Parsing a srcset attribute").
// A URL runs to white space, so commas inside it are its own. It is empty at the end.
func nextCandidate(srcset string) (url, descriptors, rest string) {
	rest = strings.TrimLeft(srcset, markup.Spaces+",")
	end := 0
	for end < len(rest) && !markup.IsSpace(rest[end]) {
		end++
	}
	url, rest = rest[:end], rest[end:]
	if strings.HasSuffix(url, ",") {
		return strings.TrimRight(url, ","), "", rest
	}
	inParens := false
	for end = 0; end < len(rest) && (rest[end] != ',' || inParens); end++ {
		inParens = rest[end] == '(' || inParens && rest[end] != ')'
	}
	return url, strings.Trim(rest[:end], markup.Spaces), rest[end:]
}

// validDescriptors accepts nothing, a density, or a width with perhaps a height.
func validDescriptors(descriptors string) bool {
	var widths, heights, densities int
	for d := range words(descriptors) {
		number, unit := d[:len(d)-1], d[len(d)-1]
		switch {
		case unit == 'w' && isPositiveInteger(number):
			widths++
		case unit == 'h' && isPositiveInteger(number):
			heights++
		case unit == 'x' && isDensity(number):
			densities++
		default:
			return false
		}
	}
	return widths+densities <= 1 && heights <= widths
}

func isDensity(number string) bool {
	_, err := strconv.ParseFloat(number, 64)
	return err == nil && madeOf(number, digits+".eE+-") && madeOf(number[:1], digits+".") && !strings.HasSuffix(number, ".")
}

func vetSrcset(w *walker, a attribute) (string, bool) {
	use := asResource
	if w.el.Tag == markup.Img {
		use = asImage
	}
	var srcset strings.Builder
	for ref, descriptors, rest := nextCandidate(a.value); ref != ""; ref, descriptors, rest = nextCandidate(rest) {
		if !validDescriptors(descriptors) {
			w.report(lint.AttributeValue, a.Range, a.Name, ref+" "+descriptors)
			continue
		}
		url, ok := w.vetMedia(ref, use, MediaCandidate, a.Range)
		if !ok {
			continue
		}
		if srcset.Len() == 0 {
			srcset.Grow(len(a.value))
		} else {
			srcset.WriteString(", ")
		}
		srcset.WriteString(asOneCandidate(url))
		for d := range words(descriptors) {
			srcset.WriteByte(' ')
			srcset.WriteString(d)
		}
	}
	return srcset.String(), srcset.Len() > 0
}

// asOneCandidate encodes what would end a URL early: a Media hook may return anything.
func asOneCandidate(url string) string {
	for i := range len(markup.Spaces) {
		if space := markup.Spaces[i]; strings.IndexByte(url, space) >= 0 {
			url = string(appendPercentEncoded(nil, url, markup.Spaces))
		}
	}
	if rest, ok := strings.CutPrefix(url, ","); ok {
		url = "%2C" + rest
	}
	if rest, ok := strings.CutSuffix(url, ","); ok {
		url = rest + "%2C"
	}
	return url
}

func appendPercentEncoded(buf []byte, s, chars string) []byte {
	const hex = "0123456789ABCDEF"
	for i := range len(s) {
		if c := s[i]; strings.IndexByte(chars, c) >= 0 {
			buf = append(buf, '%', hex[c>>4], hex[c&15])
		} else {
			buf = append(buf, c)
		}
	}
	return buf
}

// vetSizes drops a leading auto, which sizes an image by a layout that the reader may not give it.
func vetSizes(w *walker, a attribute) (string, bool) {
	sizes := strings.TrimSpace(a.value)
	for first, rest, _ := strings.Cut(sizes, ","); markup.Lower(strings.TrimSpace(first)) == "auto"; {
		sizes = strings.TrimSpace(rest)
		first, rest, _ = strings.Cut(sizes, ",")
	}
	if len(sizes) < len(strings.TrimSpace(a.value)) {
		w.report(lint.SizesAuto, a.Range)
	}
	return sizes, sizes != ""
}
