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

func (f *File) tinySize(e *element) int {
	size := max(number(f.attr(e, "width")), number(f.attr(e, "height")))
	if size > maxTinySize {
		return 0
	}
	return size
}

func (f *File) image(to *Entry, e *element) {
	url := cmp.Or(f.attr(e, "url"), f.attr(e, "href"))
	hasParts := f.parts(e, func(name string, child *element) {
		if name == "url" {
			url = f.word(child)
		}
	})
	if url == "" && !hasParts {
		url = f.word(e)
	}
	to.addImage(Image{f.ref(e, url), e.rank, f.tinySize(e)})
}

// enclosure reads an element of RSS, Atom or Media RSS that names a file.
func (f *File) enclosure(e *element, url string) Enclosure {
	return Enclosure{
		Ref:         f.ref(e, url),
		Type:        f.attr(e, "type"),
		Length:      cmp.Or(f.attr(e, "length"), f.attr(e, "fileSize")),
		Duration:    f.attr(e, "duration"),
		Description: f.attr(e, "title"),
		IsExtension: e.space == mediaSpace,
	}
}

// mediaGroup reads a group of Media RSS. Its members are one work in several formats or sizes,
// so only the default or the first is enclosed.
func (f *File) mediaGroup(to *Entry, group *element) {
	files, pictures := len(to.Enclosures), len(to.Pictures)
	f.within(group, func(e *element) {
		switch {
		case e.space != mediaSpace:
		case e.field == mediaField:
			f.mediaContent(to, e)
			isDefault := f.attr(e, "isDefault") == "true"
			to.Enclosures = keepOne(to.Enclosures, files, isDefault)
			to.Pictures = keepOne(to.Pictures, pictures, isDefault)
		case e.field != groupField:
			f.field(to, e)
		}
	})
}

// keepOne ends a list at an index. The file after that index takes its place if it is better.
func keepOne(list []Enclosure, i int, isBetter bool) []Enclosure {
	if isBetter && len(list) > i+1 {
		list[i] = list[i+1]
	}
	return list[:min(len(list), i+1)]
}

func (f *File) mediaContent(to *Entry, content *element) {
	file := f.enclosure(content, f.attr(content, "url"))
	medium, _, _ := strings.Cut(markup.Lower(cmp.Or(f.attr(content, "medium"), file.Type, mediumOf(file.Text))), "/")
	isPlayable := medium == "audio" || medium == "video"
	// WordPress lists the author's avatar first.
	isPicture := medium == "image" && f.attr(content, "width") != "1" && !weburl.Parse(file.Text).On("gravatar.com")
	if isPicture {
		to.addImage(Image{file.Ref, mediaImage, f.tinySize(content)})
	}
	f.within(content, func(e *element) {
		if e.space != mediaSpace {
			return
		}
		if e.field == textField {
			file.Description = f.text(to, e).HTML
		}
		// The title of a picture is no title for the post: WordPress gives the file's name.
		if e.field == textField || e.field == imageField || e.field == mediaTitleField && isPlayable {
			f.field(to, e)
		}
	})
	if isPlayable {
		add(to, &to.Enclosures, file.At, file)
	} else if isPicture {
		add(to, &to.Pictures, file.At, file)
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
