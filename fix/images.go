package fix

import (
	"cmp"
	"encoding/base64"
	"io"
	"io/fs"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/imagesize"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// images finds the sizes of a site's pictures.
type images struct {
	files fs.FS // nil if there are none
	site  weburl.Parts
	sizes map[string]imagesize.Size // by the file's name
}

func newImages(files fs.FS, siteURL string) *images {
	return &images{files, weburl.Parse(siteURL), map[string]imagesize.Size{}}
}

// size returns zeros for an image that is neither in the site nor in its own URL.
func (m *images) size(ref string, base feedhtml.Base) (width, height int) {
	var size imagesize.Size
	if ref = weburl.Trim(ref); weburl.Scheme(ref) == "data" {
		size = imagesize.Of(dataIn(ref))
	} else if m.files != nil && ref != "" {
		size = m.sizeOfFile(m.fileAt(ref, base))
	}
	return size.Width, size.Height
}

func dataIn(dataURL string) io.Reader {
	header, data, _ := strings.Cut(dataURL, ",")
	content := strings.NewReader(weburl.Unescape(data))
	if strings.HasSuffix(markup.Lower(header), ";base64") {
		return base64.NewDecoder(base64.StdEncoding, content)
	}
	return content
}

// anyHost stands in for the host of a site whose links name none.
const anyHost = "https://site.example/"

// fileAt returns the name of the file that is published at a reference, or "".
// A query is passed over, as a static server does.
func (m *images) fileAt(ref string, base feedhtml.Base) string {
	page := weburl.NewBase(anyHost, m.site.String(), base.FeedURL, base.Link)
	site := cmp.Or(m.site, weburl.Parts{Host: weburl.Split(page.String()).Host})
	href, _ := page.Resolve(ref)
	image := weburl.Split(href)
	name, isInside := strings.CutPrefix(weburl.Unescape(image.Path), strings.TrimSuffix(weburl.Unescape(site.Path), "/")+"/")
	if !isInside || strings.TrimPrefix(image.Host, "www.") != strings.TrimPrefix(site.Host, "www.") {
		return ""
	}
	return name
}

func (m *images) sizeOfFile(name string) imagesize.Size {
	size, isKnown := m.sizes[name]
	if isKnown || !fs.ValidPath(name) {
		return size
	}
	// Opening a pipe would hang.
	if info, err := fs.Stat(m.files, name); err == nil && info.Mode().IsRegular() {
		if file, err := m.files.Open(name); err == nil {
			defer file.Close()
			size = imagesize.Of(file)
		}
	}
	m.sizes[name] = size
	return size
}
