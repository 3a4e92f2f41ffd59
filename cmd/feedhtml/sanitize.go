package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A sanitizer is one run of the sanitize command.
type sanitizer struct {
	cmd     *cobra.Command
	policy  feedhtml.Policy
	base    feedhtml.Base
	show    bool
	excerpt int
	out     *json.Encoder
	status  exitCode
}

type itemLine struct {
	ID         any                `json:"id"`
	Link       string             `json:"link"`
	Title      string             `json:"title"`
	HTML       string             `json:"html"`
	Services   []feedhtml.Service `json:"services"`
	Truncated  bool               `json:"truncated"`
	Published  string             `json:"published,omitempty"`
	Updated    string             `json:"updated,omitempty"`
	Authors    []feed.Author      `json:"authors,omitempty"`
	Categories []string           `json:"categories,omitempty"`
	Image      string             `json:"image,omitempty"`
	Enclosures []feed.Enclosure   `json:"enclosures,omitempty"`
	Comments   string             `json:"comments,omitempty"`
	Related    string             `json:"related,omitempty"`
	Excerpt    *string            `json:"excerpt,omitempty"`
}

type errorLine struct {
	ID    any    `json:"id"`
	Error string `json:"error"`
}

func sanitizeCommand() *cobra.Command {
	var s sanitizer
	var ofPolicy policyFlags
	var jsonl bool
	cmd := &cobra.Command{
		Use:   "sanitize [FILE]",
		Short: "Turn a body, or every item of a feed, into Feed HTML",
		Long: `Turn a body, or every item of a feed, into Feed HTML. Without FILE, read standard input.

For a body, print its HTML. For a feed, print one JSON line for each item:
  {"id","link","title","html","services","truncated"}
with "published", "updated", "authors", "categories", "image", "enclosures", "comments" and
"related" where it has them.

With --jsonl, each input line {"id","link","feed_url","title","html","id_prefix"} is answered at once
with such a line, or with {"id","error"}, so that another program can keep it running as a coprocess.`,
		Example: "  feedhtml sanitize --link https://blog.example.com/posts/one/ post.html\n" +
			"  feedhtml sanitize --extended --hold all --excerpt 160 feed.xml\n" +
			"  feedhtml sanitize --jsonl --media-proxy '/media?url={url}' --player-host youtube=invidious.example.org",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			s.policy, err = ofPolicy.policy(cmd)
			if err != nil {
				return err
			}
			if s.excerpt < 0 {
				return fmt.Errorf("--excerpt must not be negative, but is %d", s.excerpt)
			}
			s.cmd, s.out = cmd, jsonEncoder(cmd.OutOrStdout())
			if jsonl {
				err = s.lines(optionalFile(args))
			} else {
				err = s.file(optionalFile(args))
			}
			return cmp.Or[error](err, s.status)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.base.Link, "link", "", "the item's `URL`, which relative URLs are resolved against")
	flags.StringVar(&s.base.FeedURL, "feed-url", "", "the feed's `URL`, for an item with a relative link or none")
	flags.BoolVar(&jsonl, "jsonl", false, "read and write one JSON object a line")
	flags.BoolVar(&s.show, "show", false, "prepare a stored result for a page, with no second repair or cut")
	flags.IntVar(&s.excerpt, "excerpt", 0,
		`add an "excerpt" of at most this many `+"`CHARACTERS`; for a body, print only that")
	ofPolicy.addTo(cmd)
	cmd.MarkFlagsMutuallyExclusive("show", "truncate")
	return cmd
}

func (s *sanitizer) file(name string) error {
	in, err := readFile(s.cmd, name)
	if err != nil {
		return err
	}
	parser := feed.Parser{Policy: s.policy}
	parsed, damage := parser.Parse(in.data, feed.Origin{URL: cmp.Or(s.base.FeedURL, s.base.Link)})
	switch {
	case in.mayBeHTML(damage):
		return s.body(in)
	case parsed == nil:
		return in.named(damage)
	case s.show:
		return fmt.Errorf("%s: --show takes HTML that was sanitized before, not a feed", name)
	}
	for _, item := range parsed.Items {
		if err := s.item(s.policy, s.lineOf(item), item.Base); err != nil {
			return err
		}
	}
	if damage != nil {
		s.status = exitFindings
		printEachError(s.cmd, in, damage)
	}
	return nil
}

func (s *sanitizer) lineOf(item feed.Item) itemLine {
	line := itemLine{
		ID: item.ID, Link: item.Link, Title: item.Title, HTML: item.HTML,
		Published: timestamp(item.Published), Updated: timestamp(item.Updated),
		Authors: item.Authors, Categories: item.Categories, Image: item.Image, Enclosures: item.Enclosures,
		Comments: item.Comments, Related: item.Related,
	}
	if line.Image != "" && s.policy.Media != nil { // a list loads it as a post loads its images
		line.Image = s.policy.Media(line.Image, feedhtml.MediaImage)
	}
	return line
}

// link returns an item's link, resolved and vetted, or "".
func (s *sanitizer) link(base feedhtml.Base) string {
	link, _ := s.policy.URL(base.Link, feedhtml.Base{FeedURL: base.FeedURL})
	return link
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

func (s *sanitizer) sanitize(p feedhtml.Policy, body string, base feedhtml.Base) (feedhtml.Result, error) {
	if s.show {
		return p.Show(body)
	}
	return p.Sanitize(body, base)
}

func (s *sanitizer) body(in *input) error {
	if s.excerpt > 0 {
		excerpt, err := s.policy.Excerpt(in.html(), s.excerpt)
		if err != nil {
			return in.named(err)
		}
		return printLine(s.cmd, excerpt)
	}
	result, err := s.sanitize(s.policy, in.html(), s.base)
	if err != nil {
		return in.named(err)
	}
	if result.Truncated {
		defer s.cmd.PrintErrf("feedhtml: truncated to %d bytes\n", len(result.HTML))
	}
	return printBody(s.cmd, result.HTML)
}

// item sanitizes line.HTML and prints the line. Its error is that of printing.
func (s *sanitizer) item(p feedhtml.Policy, line itemLine, base feedhtml.Base) error {
	result, err := s.sanitize(p, line.HTML, base)
	if err == nil && s.excerpt > 0 {
		line.Excerpt = new(string)
		*line.Excerpt, err = p.Excerpt(line.HTML, s.excerpt)
	}
	if err != nil {
		return s.fail(line.ID, err)
	}
	line.HTML, line.Truncated = result.HTML, result.Truncated
	line.Services = append([]feedhtml.Service{}, result.Services...) // [] in JSON, never null
	line.Image = cmp.Or(line.Image, result.Image)
	return s.out.Encode(line)
}

func (s *sanitizer) fail(id any, err error) error {
	s.status = exitFindings
	return s.out.Encode(errorLine{id, err.Error()})
}
