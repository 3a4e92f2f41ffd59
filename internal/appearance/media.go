package appearance

import (
	"path"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The extensions of the files that a browser shows or plays by itself.
var (
	pictureTypes = markup.Set(".jpg .jpeg .png .webp .avif .svg") // without .gif, which counters use
	audioTypes   = markup.Set(".mp3 .m4a .aac .ogg .oga .opus .wav .flac")
	videoTypes   = markup.Set(".mp4 .m4v .webm .ogv .mov")
)

// IsPictureFile reports whether ref has the extension of a real picture.
func IsPictureFile(ref string) bool { return pictureTypes[Extension(ref)] }

// IsAudioFile reports whether ref has the extension of a sound that browsers play.
func IsAudioFile(ref string) bool { return audioTypes[Extension(ref)] }

// IsVideoFile reports whether ref has the extension of a video that browsers play.
func IsVideoFile(ref string) bool { return videoTypes[Extension(ref)] }

// Extension returns the extension of the file that ref names, in lower case and with its dot.
func Extension(ref string) string { return path.Ext(fileName(ref)) }

func fileName(ref string) string {
	file, _, _ := strings.Cut(ref, "?")
	file, _, _ = strings.Cut(file, "#")
	return markup.Lower(path.Base(file))
}
