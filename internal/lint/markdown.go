package lint

import (
	"regexp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// markdownSample is how much of the start of a body is searched. Markdown shows early.
const markdownSample = 4 << 10

var (
	// renderedTag finds what a renderer makes of Markdown. Where there is one, any marks are the author's subject.
	renderedTag = regexp.MustCompile(`(?i)<(pre|code|h[1-6]|li|strong)\b`)
	// markdownMark finds a link or an image, strong text, or a heading or a fence at the start of a line.
	markdownMark = regexp.MustCompile(`!?\[[^\[\]\n]*\]\((?:https?:|\.*/)[^\s<)]*\)?|\*\*\pL[^*\n]*\*\*|` +
		`(?m:^|<br>|<p>)(?:#{1,6} \pL[^\n<]*|` + "```)")
)

// adviseMarkdown reports a body that was never turned into HTML. One link tells that, or a heading
// above an empty line. People also type a single **word** or "# of" in plain text, so other marks must come twice.
func (a *Auditor) adviseMarkdown() {
	start := a.source[:min(len(a.source), markdownSample)]
	mayHaveMarks := strings.Contains(start, "](") || strings.Contains(start, "**") ||
		strings.Contains(start, "# ") || strings.Contains(start, "```")
	if !mayHaveMarks || renderedTag.MatchString(start) {
		return
	}
	marks := markdownMark.FindAllStringIndex(start, 2)
	if len(marks) == 0 {
		return
	}
	from, to := marks[0][0], marks[0][1]
	isAboveEmptyLine := strings.HasPrefix(start[to:], "\n\n") || strings.HasPrefix(start[to:], "\n\r\n")
	isHeading := start[from] == '#' && isAboveEmptyLine
	if len(marks) > 1 || isHeading || strings.Contains(start[from:to], "](") {
		a.appendFinding(RawMarkdown, markup.Range{From: int32(from), To: int32(to)})
	}
}
