package feed_test

import (
	"slices"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
)

func TestAMediaGroupLeavesTheFilesBeforeIt(t *testing.T) {
	const (
		episode = `<enclosure url="/episode.mp3" type="audio/mpeg"/>`
		trailer = `<media:group><media:content url="/small.mp4"/>` +
			`<media:content url="/large.mp4" isDefault="true"/></media:group>`
		cover = `<media:content url="/cover.jpg"/>`
		photo = `<media:group><media:content url="/large.jpg"/><media:content url="/small.jpg"/></media:group>`
	)
	urls := func(item feed.Item) any {
		var all []string
		for _, file := range item.Enclosures {
			all = append(all, file.URL)
		}
		return all
	}
	wantField(t, urls, map[string]string{
		rss(episode + trailer): "[https://a.example/episode.mp3 https://a.example/large.mp4]",
		rss(cover + photo):     "[https://a.example/cover.jpg https://a.example/large.jpg]",
	})
}

func TestOnlyMediaRSSMayLeaveOutAFilesType(t *testing.T) {
	for file, want := range map[string]bool{
		`<enclosure url="https://a.example/a.mp3" length="1"/>`:         true,
		`<media:content url="https://a.example/a.mp3" medium="audio"/>`: false,
	} {
		findings, err := feed.Check([]byte(rss(file)), feed.Origin{})
		if got := slices.Contains(rulesOf(findings), "enclosure-type"); got != want || err != nil {
			t.Errorf("%s: got %v, %v", file, rulesOf(findings), err)
		}
	}
}
