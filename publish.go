package feedhtml

import "github.com/feedhtml-go/feedhtml/internal/publish"

func init() { publish.Walk = walkForPublisher }

// publisherPolicy keeps private URLs, since only their author can put them right.
var publisherPolicy = Policy{AllowPrivateHosts: true}

func walkForPublisher(j publish.Job) (string, error) {
	w, err := newWalker(&job{
		policy: publisherPolicy, source: j.Body, from: Base{j.Link, j.FeedURL},
		table: j.Repairs, options: j.Options, forPublisher: true,
	})
	if err != nil {
		return "", err
	}
	defer w.release()
	result, err := w.whole(MaxSize)
	return result.HTML, err
}
