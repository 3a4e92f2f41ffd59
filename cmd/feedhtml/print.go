package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/digest"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A printer writes findings in one of the formats. Its buffer keeps the first write error for finish.
type printer struct {
	format  string
	out     *bufio.Writer
	colored bool
}

func newPrinter(format string, w io.Writer) printer {
	return printer{format, bufio.NewWriter(w), isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func (p printer) print(file string, findings []feed.Finding) {
	switch p.format {
	case "json":
		p.json(file, findings)
	case "github":
		p.github(file, findings)
	default:
		p.text(textpos.Printable(file), findings)
	}
	_ = p.out.Flush()
}

func (p printer) json(file string, findings []feed.Finding) {
	type line struct {
		File     string        `json:"file"`
		Item     string        `json:"item"`
		Line     int           `json:"line"`
		Column   int           `json:"column"`
		Rule     feedhtml.Rule `json:"rule"`
		Severity string        `json:"severity"`
		Message  string        `json:"message"`
		Fix      string        `json:"fix"`
		Snippet  string        `json:"snippet"`
	}
	encoder := jsonEncoder(p.out)
	for _, f := range findings {
		_ = encoder.Encode(line{file, f.ItemID, f.Line, f.Column, f.Rule, f.Severity.String(), f.Message, f.Fix, f.Snippet})
	}
}

// GitHub's workflow commands end at a line end, and their properties at a comma or a colon.
var (
	annotationText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	annotationLevels   = map[feedhtml.Severity]string{feedhtml.Error: "error", feedhtml.Warning: "warning", feedhtml.Note: "notice"}
)

func (p printer) github(file string, findings []feed.Finding) {
	for _, f := range findings {
		fmt.Fprintf(p.out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", annotationLevels[f.Severity],
			annotationProperty.Replace(textpos.Printable(file)), f.Line, f.Column, f.Rule,
			annotationText.Replace(logCommands.Replace(f.Message+"\n"+f.Snippet+"\nFix: "+f.Fix)))
	}
}

// SGR codes.
const (
	bold  = "1"
	faint = "2"
	green = "32"
)

var severityColors = map[feedhtml.Severity]string{feedhtml.Error: "1;31", feedhtml.Warning: "1;33", feedhtml.Note: "36"}

func (p printer) paint(code, text string) string {
	if !p.colored || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// maxPlaces is how many places of a repeated finding are named.
const maxPlaces = 4

// A log runner would take this for a command anywhere in a line.
var logCommands = strings.NewReplacer("##[", "## [")

func (p printer) text(file string, findings []feed.Finding) {
	for _, rule := range digest.ByRule(findings) {
		for _, same := range rule.Messages {
			f := same[0]
			fmt.Fprintf(p.out, "%s %s %s %s", p.paint(bold, fmt.Sprintf("%s:%d:%d:", file, f.Line, f.Column)),
				p.paint(severityColors[f.Severity], f.Severity.String()+":"), logCommands.Replace(f.Message), p.paint(faint, "["+string(f.Rule)+"]"))
			if f.Severity == feedhtml.Note {
				fmt.Fprintln(p.out, p.paint(faint, repeats(" (and %d more)", rule.Count-1)))
				continue
			}
			fmt.Fprintf(p.out, "\n    %s %s\n", p.paint(faint, "|"), logCommands.Replace(f.Snippet))
			if len(same) > 1 {
				fmt.Fprintf(p.out, "    %s\n", p.paint(faint, fmt.Sprintf("%d more: %s", len(same)-1, places(same[1:]))))
			}
		}
		if rule.Severity > feedhtml.Note {
			fmt.Fprint(p.out, p.paint(faint, repeats("    and %d more of this rule; --format json lists all\n", rule.Unlisted)))
			fmt.Fprintf(p.out, "    %s %s\n", p.paint(green, "fix:"), rule.Fix)
		}
	}
}

func repeats(format string, n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

func places(findings []feed.Finding) string {
	var list []string
	for _, f := range findings[:min(len(findings), maxPlaces)] {
		list = append(list, fmt.Sprintf("%d:%d", f.Line, f.Column))
	}
	if len(findings) > maxPlaces {
		list = append(list, "…")
	}
	return strings.Join(list, ", ")
}

func (p printer) finish(t tally) error {
	if p.format == "text" {
		var counts []string
		for _, severity := range severities {
			count := digest.Count(t.findings[severity], severity.String())
			if t.findings[severity] > 0 {
				count = p.paint(severityColors[severity], count)
			}
			counts = append(counts, count)
		}
		fmt.Fprintf(p.out, "%s in %s%s\n", strings.Join(counts, ", "), digest.Count(t.files, "file"), repeats("; %d could not be checked", t.failed))
	}
	return p.out.Flush()
}
