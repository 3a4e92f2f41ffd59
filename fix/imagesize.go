package fix

import (
	"bytes"
	"encoding/binary"
	"image"
	_ "image/gif" // each registers its format
	_ "image/jpeg"
	_ "image/png"
	"io"

	_ "golang.org/x/image/webp" // as does this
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
	case err == nil && format == "jpeg" && isOnItsSide(exifIn(head)):
		return pixelSize{config.Height, config.Width}
	case err == nil:
		return pixelSize{config.Width, config.Height}
	case len(head) > 8 && string(head[4:8]) == "ftyp":
		return sizeOfAVIF(head)
	}
	return sizeOfSVG(string(head))
}

// exifIn returns the TIFF data in a JPEG's APP1 segment, or nil.
func exifIn(jpeg []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for at := 2; at+4 <= len(jpeg) && jpeg[at] == 0xff && jpeg[at+1] != startOfScan; {
		tiff, ok := bytes.CutPrefix(jpeg[at+4:], []byte("Exif\x00\x00"))
		if ok && jpeg[at+1] == app1 {
			return tiff
		}
		at += 2 + int(binary.BigEndian.Uint16(jpeg[at+2:]))
	}
	return nil
}

// isOnItsSide reports whether EXIF's orientation is one of the four that swap width and height.
func isOnItsSide(tiff []byte) bool {
	const headerSize, entrySize, orientation = 8, 12, 0x0112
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

// sizeOfAVIF takes the largest of the extents in the file's properties: the others are those of
// tiles and thumbnails.
func sizeOfAVIF(file []byte) (size pixelSize) {
	var properties map[string][][]byte
	if meta := boxes(file)["meta"]; len(meta) > 0 && len(meta[0]) > 4 {
		for _, iprp := range boxes(meta[0][4:])["iprp"] {
			for _, ipco := range boxes(iprp)["ipco"] {
				properties = boxes(ipco)
			}
		}
	}
	for _, extent := range properties["ispe"] {
		if len(extent) >= 12 && int(binary.BigEndian.Uint32(extent[4:])) > size.Width {
			size = pixelSize{int(binary.BigEndian.Uint32(extent[4:])), int(binary.BigEndian.Uint32(extent[8:]))}
		}
	}
	turns := properties["irot"]
	if len(turns) > 0 && len(turns[0]) > 0 && turns[0][0]%2 == 1 {
		return pixelSize{size.Height, size.Width}
	}
	return size
}

// boxes returns the contents of a run of ISO base media boxes, by their type.
func boxes(data []byte) map[string][][]byte {
	const headerSize = 8
	found := map[string][][]byte{}
	for len(data) >= headerSize {
		size := uint64(binary.BigEndian.Uint32(data))
		if size < headerSize || size > uint64(len(data)) {
			break
		}
		kind := string(data[4:headerSize])
		found[kind], data = append(found[kind], data[headerSize:size]), data[size:]
	}
	return found
}
