package lint

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/reader-support.md")

var traitRows = []struct {
	trait trait
	does  string
}{
	{dropsStyles, "Removes `style` from text"},
	{dropsColors, "Removes inline colours"},
	{dropsMath, "Removes MathML"},
	{dropsSVG, "Removes inline SVG"},
	{dropsMedia, "Removes `video` and `audio`"},
	{dropsIDs, "Removes ids"},
	{dropsRuby, "Removes `ruby`"},
	{dropsCenter, "Removes `center`"},
	{showsHidden, "Ignores `hidden`"},
	{resolvesAgainstSite, "Resolves URLs against the site"},
	{keepsOwnFrames, "Adds the post's host to its iframe list"},
	{parsesStrictly, "Refuses XML 1.1, a misspelled Atom namespace or mistyped JSON"},
	{opensGUID, "Opens a guid as a link"},
	{needsXHTMLDiv, "Cuts XHTML without its `div`"},
	{needsNumericLength, "Needs a numeric `length`"},
}

func supportTables() string {
	var page strings.Builder
	page.WriteString("|Behaviour|Readers|\n|---|---|\n")
	for _, row := range traitRows {
		names := who(row.trait)
		if others := whoNot(row.trait); !strings.Contains(others, ",") {
			names = "All but " + others
		}
		fmt.Fprintf(&page, "|%s|%s|\n", row.does, names)
	}
	page.WriteString("\n|Reader|Repositories and commits read|\n|---|---|\n")
	for _, r := range readers {
		fmt.Fprintf(&page, "|%s|%s|\n", r.name, r.source)
	}
	fmt.Fprintf(&page, "\n%s keep iframes only from listed hosts. Both list %s.\n",
		whoDropsFrame("example.com", false), strings.Join(commonFrameHosts, ", "))
	for _, r := range readers {
		if own := len(r.frameHosts) - len(commonFrameHosts); own > 0 {
			fmt.Fprintf(&page, "%s adds %s.\n", r.name, strings.Join(r.frameHosts[:own], ", "))
		}
	}
	return page.String()
}

func TestTheSupportPageIsTheTable(t *testing.T) {
	const path, marker = "../../docs/reader-support.md", "<!-- generated -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	intro, tables, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), marker)
	if *update {
		if err := os.WriteFile(path, []byte(intro+marker+supportTables()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if tables != supportTables() {
		t.Errorf("the page differs from the table; -update makes it:\n%s", supportTables())
	}

	var described trait
	for _, row := range traitRows {
		described |= row.trait
	}
	for _, r := range readers {
		if r.traits&^described != 0 {
			t.Errorf("%s has a trait that the page lacks", r.name)
		}
	}
}

func TestWhoDropsAFrameDependsOnItsHost(t *testing.T) {
	for host, want := range map[string]string{
		"www.youtube.com": "", "bandcamp.com": "", "open.spotify.com": "yarr", "codepen.io": "Miniflux and yarr",
		"blog.example.com": "Miniflux",
	} {
		if got := whoDropsFrame(host, host == "blog.example.com"); got != want {
			t.Errorf("%s: got %q, want %q", host, got, want)
		}
	}
}
