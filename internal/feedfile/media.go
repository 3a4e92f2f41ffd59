package feedfile

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// An Enclosure is a file that comes with an item. Its values are as they are written.
type Enclosure struct {
	Ref
	Type, Length, Duration string
	Description            string // as HTML
	IsExtension            bool   // it is from Media RSS, where the type is optional

	hasFullRel bool // it is a link whose rel is written as a URL
}

// An Image is a picture that may stand for an item or a feed.
type Image struct {
	Ref
	Rank     int // a higher one is better
	TinySize int // its longer side, if the feed says that it is too small for a list of posts; otherwise 0
}

// maxTinySize takes in the thumbnails of Blogger (72 pixels), the Guardian (140) and WordPress (150).
const maxTinySize = 150

func (e *element) tinySize() int {
	size := max(number(e.attr("width")), number(e.attr("height")))
	if size > maxTinySize {
		return 0
	}
	return size
}

func (e *Entry) readImage(el *element) {
	url := cmp.Or(el.attr("url"), el.attr("href"))
	hasParts := false
	for part := range el.children() {
		hasParts = true
		if part.local == "url" {
			url = part.word()
			if url == "" { // no reader can use it, but its author is to be told
				add(e, &e.Images, el.ref("").At, Image{Ref: el.ref("")})
			}
		}
	}
	if url == "" && !hasParts {
		url = el.word()
	}
	e.addImage(Image{el.ref(url), el.rank, el.tinySize()})
}

// enclosure reads an element of RSS, Atom or Media RSS that names a file.
func (e *element) enclosure(url string) Enclosure {
	return Enclosure{
		Ref:         e.ref(url),
		Type:        e.attr("type"),
		Length:      cmp.Or(e.attr("length"), e.attr("fileSize")),
		Duration:    e.attr("duration"),
		Description: e.attr("title"),
		IsExtension: e.space == mediaSpace,
	}
}

// readMediaGroup reads a group of Media RSS. Its members are one work in several formats or sizes,
// so only the default or the first is enclosed.
func (e *Entry) readMediaGroup(group *element) {
	files, pictures := len(e.Enclosures), len(e.Pictures)
	for el := range group.children() {
		switch {
		case el.space != mediaSpace:
		case el.field == mediaField:
			e.readMedia(el)
			isDefault := el.attr("isDefault") == "true"
			e.Enclosures = keepOne(e.Enclosures, files, isDefault)
			e.Pictures = keepOne(e.Pictures, pictures, isDefault)
		case el.field != groupField:
			e.readField(el)
		}
	}
}

// keepOne ends a list at an index. The file after that index takes its place if it is better.
func keepOne(list []Enclosure, i int, isBetter bool) []Enclosure {
	if isBetter && len(list) > i+1 {
		list[i] = list[i+1]
	}
	return list[:min(len(list), i+1)]
}

func (e *Entry) readMedia(content *element) {
	file := content.enclosure(content.attr("url"))
	medium, _, _ := strings.Cut(markup.Lower(cmp.Or(content.attr("medium"), file.Type, mediumOf(file.Text))), "/")
	isPlayable := medium == "audio" || medium == "video"
	// WordPress lists the author's avatar first.
	isPicture := medium == "image" && content.attr("width") != "1" && !weburl.Parse(file.Text).On("gravatar.com")
	if isPicture {
		e.addImage(Image{file.Ref, mediaImage, content.tinySize()})
	}
	for el := range content.children() {
		if el.space != mediaSpace {
			continue
		}
		if el.field == textField {
			file.Description = e.readText(el).HTML
		}
		// The title of a picture is no title for the post: WordPress gives the file's name.
		if el.field == textField || el.field == imageField || el.field == mediaTitleField && isPlayable {
			e.readField(el)
		}
	}
	if isPlayable {
		add(e, &e.Enclosures, file.At, file)
	} else if isPicture {
		add(e, &e.Pictures, file.At, file)
	}
}

// mediumOf tells by its name what a file of no stated type is. Nearly all such are pictures.
// A digest id holds the first file that plays, so which names count as playable must not change.
func mediumOf(url string) string {
	path, _, _ := strings.Cut(markup.Lower(url), "?")
	extension := appearance.Extension(url)
	plays := appearance.IsAudioFile(url) || appearance.IsVideoFile(url) || extension == ".m3u8"
	switch {
	case plays && strings.HasSuffix(path, extension):
		return "video" // or audio, which is treated alike
	case plays, extension == ".pdf", extension == ".zip", extension == ".swf", extension == ".html":
		return ""
	}
	return "image"
}
