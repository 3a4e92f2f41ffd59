package fix

import (
	"bytes"
	"encoding/binary"
	"image"
	_ "image/gif" // each registers its format
	_ "image/jpeg"
	_ "image/png"
	"io"
	"math"
	"strings"

	_ "golang.org/x/image/webp" // as does this

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A pixelSize is in CSS pixels. The zero pixelSize is an unknown one.
type pixelSize struct{ Width, Height int }

// headSize holds a JPEG's EXIF data, which is under 64 KiB, and what may come before it.
const headSize = 128 << 10

// sizeOfImage returns the size of a PNG, JPEG, GIF, WebP, AVIF or SVG image, turned as its metadata says.
func sizeOfImage(file io.Reader) pixelSize {
	head, _ := io.ReadAll(io.LimitReader(file, headSize)) // what could be read may be enough
	config, format, err := image.DecodeConfig(io.MultiReader(bytes.NewReader(head), file))
	switch {
	case err == nil && format == "jpeg" && isOnItsSide(head):
		return pixelSize{config.Height, config.Width}
	case err == nil:
		return pixelSize{config.Width, config.Height}
	case len(head) > 8 && string(head[4:8]) == "ftyp":
		return sizeOfAVIF(head)
	}
	return sizeOfSVG(string(head))
}

// isOnItsSide reports whether a JPEG's EXIF orientation is one of the four that swap width and height.
func isOnItsSide(jpeg []byte) bool {
	const headerSize, entrySize, orientation = 8, 12, 0x0112
	_, tiff, _ := bytes.Cut(jpeg, []byte("Exif\x00\x00"))
	if len(tiff) < headerSize {
		return false
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(uint64(order.Uint32(tiff[4:])), uint64(len(tiff)-2)):]
	entries := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) == orientation {
			value := order.Uint16(entries[8:])
			return 5 <= value && value <= 8
		}
	}
	return false
}

// sizeOfAVIF reads the properties in the file's meta box. Each box begins with its size and its name.
func sizeOfAVIF(file []byte) (size pixelSize) {
	number := func(b []byte) int { return int(binary.BigEndian.Uint32(b)) }
	start := bytes.Index(file, []byte("meta")) - 4
	if start < 0 || uint(number(file[start:])) > uint(len(file)-start) {
		return size
	}
	meta := file[start:][:number(file[start:])]

	// An extent has a version, a width and a height. The smaller ones are those of tiles and thumbnails.
	for _, extent := range bytes.Split(meta, []byte("ispe"))[1:] {
		if len(extent) >= 12 && number(extent[4:]) > size.Width {
			size = pixelSize{number(extent[4:]), number(extent[8:])}
		}
	}
	_, quarterTurns, _ := bytes.Cut(meta, []byte("irot"))
	if len(quarterTurns) > 0 && quarterTurns[0]%2 == 1 {
		return pixelSize{size.Height, size.Width}
	}
	return size
}

// maxSide is far above any drawing's size.
const maxSide = 1 << 20

// sizeOfSVG goes by the root's width and height, and by its viewBox for what those leave open.
func sizeOfSVG(source string) pixelSize {
	var in element.Reader
	in.Reset(source, element.Rules{Clean: strings.TrimSpace})
	e := in.Next()
	for e.Kind == markup.Text {
		e = in.Next()
	}
	if e.Tag != markup.SVG {
		return pixelSize{}
	}
	root := in.Load(e)
	root.Unset("style") // it sizes a drawing in a page, and not a file
	width, height := appearance.SVGSize(root)
	if math.IsNaN(width) && math.IsNaN(height) {
		width, height = appearance.ViewBox(root)
	}
	isSane := min(width, height) >= 1 && max(width, height) <= maxSide
	if !isSane {
		return pixelSize{}
	}
	return pixelSize{int(math.Round(width)), int(math.Round(height))}
}
