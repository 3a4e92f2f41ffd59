package feed_test

import "testing"

func TestALaterUpdateLeavesADigestIDAlone(t *testing.T) {
	const post = `<title>T</title><published>2026-12-01T09:00:00Z</published>`
	want := ids(t, atom(post))[0]
	if got := ids(t, atom(post+`<updated>2026-12-02T09:00:00Z</updated>`))[0]; got != want {
		t.Errorf("the id %s became %s, so readers would show the post again", want, got)
	}
}
