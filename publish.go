package feedhtml

import (
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/publish"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func init() {
	publish.Walk, publish.Resolve, publish.PlayerPage = walkForPublisher, resolveForPublisher, playerPage
	publish.Rules = readingRules
}

func walkForPublisher(j publish.Job) (string, error) {
	w, err := newWalker(&job{source: j.Body, from: Base{j.Link, j.FeedURL}, table: j.Repairs, options: j.Options, forPublisher: true})
	if err != nil {
		return "", err
	}
	defer w.release()
	result, err := w.whole(MaxSize)
	return result.HTML, err
}

func resolveForPublisher(el *element.Element, v element.View, attribute, ref string) string {
	w := v.(view).w
	href, _, _ := w.policy.resolve(&w.base, clean(ref), useOf(el.Tag, attribute))
	return href
}

func playerPage(href string) (service, page string) {
	if page := blueskyPage(href); page != "" {
		return "Bluesky", page
	}
	w := walker{job: job{policy: Policy{MorePlayers: true}}}
	if f, ok := w.vetPlayer(weburl.Split(href)); ok {
		return f.Name, w.publicPage(f)
	}
	return "", ""
}
