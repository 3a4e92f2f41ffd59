package feedhtml_test

import (
	"html"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

// Each line is a player's URL, its service, its height ("-" for a video) and its public page
// ("=" for the player itself), all without https://.
const players = `
www.youtube.com/embed/a?list=PL1&start=5 youtube - www.youtube.com/watch?v=a&list=PL1&t=5
www.youtube.com/embed/videoseries?list=PL1 youtube - www.youtube.com/playlist?list=PL1
www.youtube.com/embed/live_stream?channel=UC1 youtube - www.youtube.com/channel/UC1
www.youtube.com/embed?listType=user_uploads&list=a youtube - www.youtube.com/user/a
www.youtube.com/embed/playlist?list=PL1 youtube - www.youtube.com/playlist?list=PL1
www.youtube.com/v/a youtube - www.youtube.com/watch?v=a
player.vimeo.com/video/1?h=ab#t=3s vimeo - vimeo.com/1/ab#t=3s
vimeo.com/showcase/1/embed vimeo - vimeo.com/showcase/1
platform.twitter.com/embed/Tweet.html?id=1 x - x.com/i/status/1
cdn.jwplayer.com/players/a-b.html jwplayer - cdn.jwplayer.com/previews/a-b
player.simplecast.com/a simplecast 200 =
player.captivate.fm/episode/a captivate 200 =
www.tiktok.com/player/v1/1 tiktok - www.tiktok.com/@/video/1
www.tiktok.com/embed/v2/1 tiktok 740 www.tiktok.com/@/video/1
open.spotify.com/embed/track/a spotify 152 open.spotify.com/track/a
open.spotify.com/embed/episode/a/video spotify - open.spotify.com/episode/a
open.spotify.com/embed/user/a.b/playlist/c spotify 352 open.spotify.com/playlist/c
open.spotify.com/embed?uri=spotify:user:a:playlist:c spotify 352 open.spotify.com/playlist/c
open.spotify.com/embed/?uri=https://open.spotify.com/track/a spotify 152 open.spotify.com/track/a
embed.spotify.com/?uri=spotify:album:a spotify 352 open.spotify.com/album/a
w.soundcloud.com/player/?url=https%3A//soundcloud.com/a/sets/b soundcloud 450 soundcloud.com/a/sets/b
w.soundcloud.com/player/?url=https%3A//api.soundcloud.com/tracks/1 soundcloud 166 =
bandcamp.com/EmbeddedPlayer/album=1/size=large/ bandcamp 470 =
bandcamp.com/VideoEmbed?track=1 bandcamp - =
embed.podcasts.apple.com/us/podcast/a/id1?i=2&theme=dark applepodcasts 175 podcasts.apple.com/us/podcast/a/id1?i=2
embed.music.apple.com/us/album/a/1 applemusic 450 music.apple.com/us/album/a/1
player.twitch.tv/?video=v1 twitch - www.twitch.tv/videos/1
clips.twitch.tv/embed?clip=A twitch - clips.twitch.tv/A
geo.dailymotion.com/player/p.html?video=x1 dailymotion - www.dailymotion.com/video/x1
player.bilibili.com/player.html?bvid=BV1 bilibili - www.bilibili.com/video/BV1
www.facebook.com/v2.5/plugins/video.php?href=https%3A%2F%2Fwww.facebook.com%2Fa%2Fvideos%2F1 facebook - www.facebook.com/a/videos/1
www.facebook.com/plugins/post.php?href=https%3A%2F%2Fexample.org%2F facebook 500 =
codepen.io/a/embed/preview/b codepen 400 codepen.io/a/pen/b
codepen.io/team/a/embed/b codepen 400 codepen.io/team/a/pen/b
codepen.io/editor/a/embed/b-1 codepen 400 codepen.io/editor/a/pen/b-1
codepen.io/editor/team/a/embed/preview/b codepen 400 codepen.io/editor/team/a/pen/b
datawrapper.dwcdn.net/a/1/ datawrapper 400 =
play.libsyn.com/embed/episode/id/1/ libsyn 128 =
html5-player.libsyn.com/embed/episode/id/1/autoplay/yes/ libsyn 128 play.libsyn.com/embed/episode/id/1/autoplay/no/
playlist.megaphone.fm/?p=A megaphone 482 =
share.transistor.fm/e/a transistor 180 share.transistor.fm/s/a
share.transistor.fm/e/a/playlist transistor 390 =
www.buzzsprout.com/1/2-a?iframe=true buzzsprout 200 www.buzzsprout.com/1/2-a
archive.org/embed/a archive - archive.org/details/a
embed.ted.com/talks/lang/de/a ted - www.ted.com/talks/a
www.loom.com/embed/a loom - www.loom.com/share/a
tube.example.org/videos/embed/a tube - tube.example.org/w/a`

var (
	frameHeight = regexp.MustCompile(`height:(\d+)px`)
	firstLink   = regexp.MustCompile(`href="https://([^"]*)"`)
)

func TestPlayers(t *testing.T) {
	p := feedhtml.Policy{MorePlayers: true, Players: []feedhtml.Player{{Host: "tube.example.org", Service: "tube"}}}
	held := p
	held.Hold = holdAll
	for line := range strings.Lines(strings.TrimSpace(players)) {
		want := strings.Fields(line)
		stored := checkInvariants(t, p, `<iframe src="https://`+html.EscapeString(want[0])+`"></iframe>`, base)
		if len(stored.Services) != 1 {
			t.Errorf("%s is not kept", want[0])
			continue
		}
		got := []string{want[0], string(stored.Services[0]), "-", ""}
		if height := frameHeight.FindStringSubmatch(stored.HTML); height != nil {
			got[2] = height[1]
		}
		link := html.UnescapeString(firstLink.FindStringSubmatch(checkInvariants(t, held, stored.HTML, base).HTML)[1])
		if got[3] = link; link == want[0] {
			got[3] = "="
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyPlayerPathsAreFramed(t *testing.T) {
	for _, url := range []string{"open.spotify.com/login", "www.facebook.com/a", "a.bandcamp.com/album/b", "web.archive.org/web/1/a", "codepen.io/a/pen/b", "www.loom.com:8443/embed/a"} {
		if got := checkInvariants(t, feedhtml.Policy{MorePlayers: true}, `<iframe src="https://`+url+`"></iframe>`, base); got.HTML != "<span></span>" {
			t.Errorf("%s gives %s", url, got.HTML)
		}
	}
}

func TestFrameHostsIncludeWhereAPlayerMoves(t *testing.T) {
	if !slices.ContainsFunc(feedhtml.Extended().Embeds(), func(e feedhtml.Embed) bool {
		return e.Service == "bilibili" && slices.Contains(e.FrameHosts, "www.bilibili.com")
	}) {
		t.Error("Bilibili's player for phones would be blocked")
	}
}

// Readers store service ids, so none may go or change.
func TestServiceIDs(t *testing.T) {
	const want = `applemusic applepodcasts archive bandcamp bilibili bluesky buzzsprout captivate codepen dailymotion datawrapper facebook
		instagram jwplayer libsyn loom megaphone reddit simplecast soundcloud spotify ted threads tiktok transistor twitch vimeo x youtube`
	var got []string
	for _, embed := range feedhtml.Extended().Embeds() {
		got = append(got, string(embed.Service))
	}
	if slices.Sort(got); !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("got %q", got)
	}
}

// TestEachOptionWorksAlone gives each field of Extended an input that it, and no other, changes.
func TestEachOptionWorksAlone(t *testing.T) {
	inputs := map[string]string{
		"TextElements":   "<abbr>a</abbr>",
		"CodeLanguages":  `<code class="language-go">a</code>`,
		"MathML":         "<math><mi>a</mi></math>",
		"SVGImages":      "<svg><rect/></svg>",
		"Footnotes":      `<a id="a" href="#a">a</a>`,
		"MorePlayers":    `<blockquote class="twitter-video"><a href="//x.com/a/status/1">a</a></blockquote>`,
		"FrameLinks":     `<iframe src="//example.org"></iframe>`,
		"AltText":        `<img src="ftp://a" alt="a">`,
		"LazyImages":     `<img data-src="a">`,
		"DropHidden":     "<p hidden>a</p>the post",
		"CSSDirection":   `<p style="direction:rtl">a</p>`,
		"TaskBoxes":      "<input type=checkbox>",
		"DropPixels":     `<img src="a" width=1 height=1>`,
		"DropTracking":   `<a href="a?utm_id=1">a</a>`,
		"ReadableColors": `<p style="color:black">a</p>`,
		"Repairs":        `<script src="a"/>b`,
	}
	// These two touch every image, so the cases test them.
	all := feedhtml.Policy{DeferImages: true, NoReferrer: true}
	rest := feedhtml.Extended()
	rest.DeferImages, rest.NoReferrer = false, false
	for field := range inputs {
		var alone feedhtml.Policy
		reflect.ValueOf(&alone).Elem().FieldByName(field).SetBool(true)
		reflect.ValueOf(&all).Elem().FieldByName(field).SetBool(true)
		for other, input := range inputs {
			want := feedhtml.Policy{}
			if other == field {
				want = rest
			}
			got, plain := checkInvariants(t, alone, input, base).HTML, checkInvariants(t, feedhtml.Policy{}, input, base).HTML
			if got != checkInvariants(t, want, input, base).HTML || other == field && got == plain {
				t.Errorf("%s alone turns %s into %s", field, input, got)
			}
		}
	}
	if !reflect.DeepEqual(all, feedhtml.Extended()) {
		t.Error("Extended has a field that is not tested here")
	}
}
