package main

import (
	"testing"

	"github.com/feedhtml-go/feedhtml/feedhtmltest"
)

func TestFeedConforms(t *testing.T) {
	data, err := generate(posts)
	if err != nil {
		t.Fatal(err)
	}
	feedhtmltest.FeedConforms(t, data)
}
