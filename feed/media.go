package feed

import (
	"cmp"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// bestImage returns the first of the best pictures that may be shown. Any larger one beats a tiny one.
func (c *converter) bestImage(e *feedfile.Entry) (url string, isTiny bool) {
	images := slices.Clone(e.Images)
	for _, file := range e.Enclosures {
		if isPicture(mediaType(file.Type)) {
			images = append(images, feedfile.Image{Ref: file.Ref})
		}
	}
	var best feedfile.Image
	for _, image := range images {
		isLarger := best.TinySize > 0 && (image.TinySize == 0 || image.TinySize > best.TinySize)
		isBetter := url == "" || isLarger || image.TinySize == best.TinySize && image.Rank > best.Rank
		if !isBetter {
			continue
		}
		if vetted := c.media(&image.Ref); vetted != "" {
			url, best = vetted, image
		}
	}
	return url, best.TinySize > 0
}

// maxLeadImage is how much of a body is searched for a picture to replace a tiny thumbnail.
const maxLeadImage = 64 << 10

func (c *converter) itemImage(e *feedfile.Entry, item *Item) string {
	url, isTiny := c.bestImage(e)
	if !isTiny {
		return url
	}
	_, rest, found := strings.Cut(item.HTML, "<img")
	if !found {
		return url
	}
	// The first image is nearly always the one, and far quicker to vet than the whole body.
	attrs, _, _ := strings.Cut(rest, ">")
	for _, html := range []string{"<img" + attrs + ">", item.HTML} {
		result, _ := c.policy.Sanitize(html[:min(len(html), maxLeadImage)], item.Base) // a failure has no Image
		if result.Image != "" {
			return strings.Clone(result.Image)
		}
	}
	return url
}

func isPicture(mediaType string) bool { return strings.HasPrefix(mediaType, "image/") }

// enclosures lists each file once, with all that the elements which name it say. The pictures of
// Media RSS come last, so that the first enclosure of an episode is its recording.
func (c *converter) enclosures(e *feedfile.Entry) (all []Enclosure) {
	index := map[string]int{}
	for n, written := range slices.Concat(e.Enclosures, e.Pictures) {
		url := c.media(&written.Ref)
		if written.URL == "" {
			url = c.link(&written.Ref) // it may have a scheme such as magnet
		}
		if url == "" {
			continue
		}
		if _, isListed := index[url]; !isListed {
			index[url] = len(all)
			all = append(all, Enclosure{URL: withCredentials(url, written.Text)})
		}
		file := &all[index[url]]
		file.Type = cmp.Or(file.Type, strings.Clone(enclosureType(written.Type)))
		file.Length = cmp.Or(file.Length, wholeNumber(written.Length, math.MaxInt64))
		file.Seconds = cmp.Or(file.Seconds, seconds(written.Duration))
		file.Description = cmp.Or(file.Description, plain(written.Description))
		if n >= len(e.Enclosures) {
			file.Type = cmp.Or(file.Type, "image/*")
		}
	}
	// iTunes gives the duration of the item, which is that of its recording.
	i := slices.IndexFunc(all, func(file Enclosure) bool { return !isPicture(file.Type) })
	if i >= 0 {
		all[i].Seconds = cmp.Or(all[i].Seconds, seconds(e.Duration))
	}
	return all
}

var credentials = regexp.MustCompile(`^(?i:https?:)?//([^/\\?#]+)@`)

// withCredentials puts the user and password that a reference has, as a paid podcast's does, back into its URL.
func withCredentials(vetted, written string) string {
	match := credentials.FindStringSubmatch(written)
	if match == nil {
		return vetted
	}
	name, password, hasPassword := strings.Cut(match[1], ":")
	user := url.User(weburl.Unescape(name))
	if hasPassword {
		user = url.UserPassword(user.Username(), weburl.Unescape(password))
	}
	return strings.Replace(vetted, "://", "://"+user.String()+"@", 1)
}

var duration = regexp.MustCompile(`^(?:(?:(\d{1,4}):)?(\d{1,5}):)?(\d{1,9})(?:\.\d*)?$`)

// seconds reads "3723", "62:03" or "1:02:03", and drops a fraction. It returns 0 for any other text.
func seconds(written string) (total int) {
	match := duration.FindStringSubmatch(written)
	for i := 1; i < len(match); i++ {
		total = total*60 + int(wholeNumber(match[i], math.MaxInt32))
	}
	return total
}

// typeName is RFC 6838's form, less the characters that no type uses.
var typeName = regexp.MustCompile(`^[a-z][a-z-]{0,126}/[a-z0-9][a-z0-9._+-]{0,126}$`)

func enclosureType(written string) string {
	return typeName.FindString(mediaType(written))
}
