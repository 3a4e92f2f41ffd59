package e2e

import (
	"bufio"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/feedhtml-go/feedhtml"
)

// openReader runs the example reader on loopback, and shows its list of posts under the reader's host.
func openReader(t *testing.T, feeds ...string) *tab {
	program := filepath.Join(t.TempDir(), "reader")
	if output, err := exec.Command("go", "build", "-C", "..", "-o", program, "./examples/reader").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	b := newTab(t)
	reader := exec.Command(program, append([]string{"-listen", "127.0.0.1:0"}, feeds...)...)
	output, err := reader.StdoutPipe()
	b.must(nil, err)
	b.must(nil, reader.Start())
	t.Cleanup(func() { _ = reader.Process.Kill(); _ = reader.Wait() })

	line, err := bufio.NewReader(output).ReadString('\n')
	b.must(nil, err)
	address, err := url.Parse(strings.TrimSpace(line))
	b.must(nil, err)
	b.visit(httputil.NewSingleHostReverseProxy(address))
	return b
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate("https://" + readerHost + path))
}

func TestTheExampleReaderKeepsAWithdrawnPlayerHeld(t *testing.T) {
	b := openReader(t)
	b.open("/post/5")
	frameLoads := func() int { b.settle(); return len(b.requests(network.ResourceTypeDocument)) }
	b.allow(feedhtml.YouTube)
	b.eventually("the player loads", func() bool { return frameLoads() == 1 })
	b.do(chromedp.Click(chromedp.CSS("footer button")), chromedp.WaitVisible(button(feedhtml.YouTube)))
	b.open("/")
	b.traverse("-1")
	b.do(chromedp.WaitVisible(button(feedhtml.YouTube)))
	if frameLoads() != 1 {
		t.Errorf("the player was loaded again: %q", b.requests())
	}
	b.expectClean()
}

func TestTheExampleReadersMediaComeBackOnline(t *testing.T) {
	podcast := filepath.Join(t.TempDir(), "podcast.xml")
	if err := os.WriteFile(podcast, []byte(`<rss version="2.0"><channel><item><title>Bees</title>
		<description>&lt;img src="https://example.org/hive.jpg"></description>
		<enclosure url="https://example.org/1.wav" type="audio/wav"/></item></channel></rss>`), 0o644); err != nil {
		t.Fatal(err)
	}
	b := openReader(t, podcast)
	b.setOffline(true)
	b.open("/post/1")
	b.untilVisible(standIns, 1)
	b.untilVisible("audio", 0)
	b.run(`await document.querySelector("audio").play().catch(() => {})`)
	b.until(`document.querySelector("audio").error`)
	b.setOffline(false)
	b.untilVisible(standIns, 0)
	b.run(`await document.querySelector("audio").play()`)
	b.until(`document.querySelector("audio").currentTime > 0`)

	b = openReader(t, podcast) // a browser that has not cached the picture
	b.spoil("https://example.org/hive.jpg", blocked)
	b.setOffline(true)
	b.open("/?again")
	b.until(`document.querySelector(".lead").complete && !document.querySelector(".lead").naturalWidth`)
	b.mend()
	b.setOffline(false)
	b.until(`document.querySelector(".lead").naturalWidth`)
	b.expectClean()
}
