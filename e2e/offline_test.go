package e2e

import (
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

const (
	vimeoFrame = `<iframe src="https://player.vimeo.com/video/1"></iframe>`
	players    = "audio, video, iframe"
	standIns   = ".feedhtml-offline"
)

func TestAllowingWhileOffline(t *testing.T) {
	b := newTab(t)
	b.show(heldSite(t, feedhtml.Policy{}, embeds(t)[1], feed.Item{HTML: `<audio src="https://example.org/a" preload="none"></audio>
		<video src="https://example.org/v" preload="none"></video>` + vimeoFrame}))
	b.setOffline(true)
	b.allow(feedhtml.Vimeo)
	b.allow(feedhtml.Reddit)
	b.untilVisible(standIns, 3)
	b.untilVisible(players, 0)
	b.until(`document.querySelector(".feedhtml").innerText.includes("Not available offline")`)
	b.setOffline(false)
	b.untilVisible(standIns, 0)
	b.untilVisible(players, 4)
	b.expectRequests(playerURLs[feedhtml.Vimeo], vendors[feedhtml.Reddit].scriptURL, vendors[feedhtml.Reddit].frameURL)
	b.expectClean()
}

func TestWhatFailedOfflineLoadsOnline(t *testing.T) {
	post := posts(t, feedhtml.Policy{}, feed.Item{HTML: `<audio src="https://example.org/a"></audio><img src="https://example.org/image">
		<video poster="https://example.org/poster"><source src="https://example.org/v"></video>` + vimeoFrame + `<p style="height:40px">`})
	for name, open := range map[string]func(*tab){
		"with the page":  func(b *tab) { b.setOffline(true); b.show(site{body: post}) },
		"added later on": func(b *tab) { b.show(site{}); b.setOffline(true); b.addPost(post) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t)
			open(b)
			b.untilVisible(standIns, 3)
			b.until(`[...document.querySelectorAll("audio, video")].every((media) => media.networkState === media.NETWORK_NO_SOURCE)`)
			b.settle()
			b.setOffline(false)
			b.untilVisible(players, 3)
			b.until(`[...document.querySelectorAll("audio, video")].every((media) => media.duration === 60)`)
			b.expectRequests("https://example.org/a", "https://example.org/v", "https://example.org/image", "https://example.org/poster", playerURLs[feedhtml.Vimeo])
			b.run(`await document.querySelector("audio").play()`)
			b.until(`document.querySelector("audio").currentTime > 0`)
		})
	}
}

func TestALazyFrameLoadsOnline(t *testing.T) {
	b := newTab(t)
	b.show(site{body: `<p style="height:9000px"></p>` + posts(t, feedhtml.Policy{}, feed.Item{HTML: vimeoFrame})})
	b.setOffline(true)
	b.untilVisible(standIns, 1)
	b.settle()
	b.setOffline(false)
	b.untilVisible(players, 1)
	b.expectRequests(playerURLs[feedhtml.Vimeo])
}

func TestWhatPlaysStaysInView(t *testing.T) {
	b := newTab(t)
	b.show(heldSite(t, feedhtml.Policy{}, feed.Item{HTML: `<audio src="https://example.org/a"></audio>
		<video src="https://example.org/v" preload="none"></video>` + vimeoFrame}, embeds(t)[1]))
	b.allow(feedhtml.Vimeo)
	b.allow(feedhtml.TikTok)
	b.expectRequests("https://example.org/a", playerURLs[feedhtml.Vimeo], vendors[feedhtml.TikTok].scriptURL, vendors[feedhtml.TikTok].frameURL)
	b.run(`await document.querySelector("audio").play()`)

	b.setOffline(true)
	b.untilVisible(standIns, 1) // for the video, which never started
	b.untilVisible("audio, iframe[src]", 3)
	b.until(`document.querySelector("audio").currentTime > 0`)
	b.run(`document.querySelector("audio").pause(); await feedhtml.scan()`)
	b.untilVisible("audio", 1)

	b.setOffline(false)
	b.untilVisible(standIns, 0)
	b.expectRequests() // nothing starts over
}

func TestWithdrawingWhileOffline(t *testing.T) {
	b := newTab(t)
	b.show(heldSite(t, feedhtml.Policy{}, feed.Item{HTML: vimeoFrame}))
	b.setOffline(true)
	b.allow(feedhtml.Vimeo)
	b.untilVisible(standIns, 1)
	b.run(`await feedhtml.withdraw("vimeo")`)
	b.untilVisible(standIns, 0)
	b.untilVisible(".feedhtml-notice", 1)
	b.setOffline(false)
	b.expectRequests()
}

func TestCaptionsLoadOnline(t *testing.T) {
	b := newTab(t)
	b.spoil("https://"+readerHost+"/captions", blocked)
	b.setOffline(true)
	b.show(site{body: `<div class="feedhtml"><video src="https://example.org/v"><track src="/captions" default></video></div>`})
	b.untilVisible(standIns, 1)
	b.until(`document.querySelector("track").readyState === HTMLTrackElement.ERROR`)
	b.mend()
	b.setOffline(false)
	b.until(`document.querySelector("track").track.cues?.length === 1`)
}

// TestCaptionsNeedAProxy holds the manual to what a browser does.
func TestCaptionsNeedAProxy(t *testing.T) {
	item := feed.Item{HTML: `<video src="https://example.org/v"><track src="https://example.org/t" kind="captions" default></video>`}
	direct := posts(t, feedhtml.Policy{}, item)
	b := newTab(t)
	b.show(site{body: direct + strings.Replace(direct, "https://example.org/t", "/captions", 1)})
	b.until(`(([direct, proxied]) => direct.readyState === direct.ERROR && proxied.track.cues?.length === 1)(document.querySelectorAll("track"))`)
}
