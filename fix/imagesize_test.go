package fix

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"
)

func box(kind, content string) string {
	return string(binary.BigEndian.AppendUint32(nil, uint32(8+len(content)))) + kind + content
}

func TestOf(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 40, 30))
	var asPNG, asGIF, asJPEG bytes.Buffer
	if png.Encode(&asPNG, picture) != nil || gif.Encode(&asGIF, picture, nil) != nil || jpeg.Encode(&asJPEG, picture, nil) != nil {
		t.Fatal("cannot encode")
	}
	withExif := func(tiff string) string {
		return "\xff\xd8\xff\xe1\x00" + string(rune(len(tiff)+8)) + "Exif\x00\x00" + tiff + asJPEG.String()[2:]
	}
	avif := func(properties string) string {
		tile, whole := box("ispe", "\x00\x00\x00\x00\x00\x00\x00\x0a\x00\x00\x00\x0a"), box("ispe", "\x00\x00\x00\x00\x00\x00\x00\x28\x00\x00\x00\x1e")
		return box("ftyp", "avif") + box("meta", "\x00\x00\x00\x00"+box("iprp", box("ipco", tile+whole+properties)))
	}
	wide, tall := pixelSize{40, 30}, pixelSize{30, 40}
	for name, c := range map[string]struct {
		file string
		want pixelSize
	}{
		"PNG": {asPNG.String(), wide}, "GIF": {asGIF.String(), wide}, "JPEG": {asJPEG.String(), wide},
		"turned, big-endian":    {withExif("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"), tall},
		"turned, little-endian": {withExif("II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x08\x00\x00\x00"), tall},
		"upside down":           {withExif("II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x03\x00\x00\x00"), wide},
		"broken EXIF":           {withExif("II*\x00\xff\xff\xff\xff"), wide},
		"WebP":                  {"RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x27\x40\x07\x00\x00", wide},
		"animated WebP":         {"RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x12\x00\x00\x00\x27\x00\x00\x1d\x00\x00", wide},
		"AVIF":                  {avif(""), wide},
		"turned AVIF":           {avif(box("irot", "\x03")), tall},
		"SVG":                   {"\ufeff<?xml version='1.0'?><!DOCTYPE svg><!-- <a> --><svg width='30pt' height='30px'/>", wide},
		"SVG with a viewBox":    {`<svg width="100%" viewBox="-1,-1, 40,30">`, wide},
		"SVG with one side":     {`<svg height="30" viewBox="0 0 4 3">`, wide},
		"SVG with no size":      {`<svg width="40" viewBox="0 0 0 0">`, pixelSize{}},
		"SVG with entities":     {`<!DOCTYPE svg [<!ENTITY a "b">]><svg style="width:9px" viewBox="0 0 40 30">`, wide},
		"a page":                {`<html width="1" height="1">`, pixelSize{}},
	} {
		if got := sizeOfImage(strings.NewReader(c.file)); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
		for n := range len(c.file) {
			if got := sizeOfImage(strings.NewReader(c.file[:n])); got != c.want && got != (pixelSize{}) && !strings.Contains(name, "SVG") {
				t.Errorf("%s, cut at %d: got %v", name, n, got)
			}
		}
	}
}
