package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/preview"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A previewer is one run of the preview command.
type previewer struct {
	cmd      *cobra.Command
	arg      string
	link     string
	cssFiles []string
	siteDir  string
	out      string
	port     uint16
	extended bool
	timeout  time.Duration

	piped *input // what came from a pipe, which cannot be read again
}

func previewCommand() *cobra.Command {
	var p previewer
	cmd := &cobra.Command{
		Use:   "preview FILE|URL",
		Short: "Show a feed or a body as a reader would, with its findings",
		Long: `Show a feed or a body as a reader would, with its findings marked in each post,
and as fix would leave it. The page is served on loopback, where a reload reads FILE or URL again,
or written to a file with --out.`,
		Example: "  feedhtml preview --css public/css/site.css --site public/ public/index.xml\n" +
			"  feedhtml preview localhost:1313\n" +
			"  feedhtml preview --extended --out preview.html post.html",
		Args: cobra.ExactArgs(1),
		RunE: p.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&p.extended, "extended", false,
		"show posts under the extended policy; the findings stay those of the RFC")
	flags.StringVar(&p.out, "out", "", "write the page to `FILE`")
	flags.Uint16Var(&p.port, "port", 0, "serve on this `PORT`, not on any free one")
	flags.StringVar(&p.link, "link", "", "the `URL` of a body or a feed that is read from a file")
	flags.StringArrayVar(&p.cssFiles, "css", nil, "a stylesheet's `FILE`, as fix takes it")
	flags.StringVar(&p.siteDir, "site", "", "the site's `DIR`, from which fix takes the sizes of pictures")
	addTimeoutFlag(cmd, &p.timeout)
	return cmd
}

func (p *previewer) run(cmd *cobra.Command, args []string) (err error) {
	p.cmd, p.arg = cmd, withScheme(args[0])
	switch {
	case p.link != "" && !isURL(p.link):
		return fmt.Errorf("--link %s is not a whole URL: begin it with https:// or http://", p.link)
	case p.out == "" && runtime.GOOS == "js":
		return errors.New("the npm package cannot serve a preview: " +
			"write it to a file with --out preview.html, or install the Go command")
	case p.overwritesInput():
		return fmt.Errorf("--out %s would overwrite a file that is being previewed: give another name", p.out)
	case slices.Contains(p.cssFiles, stdinName):
		return errors.New("--css needs a file, which a reload can read again")
	case isDirectory(p.arg):
		return fmt.Errorf("%s is a directory: name one of its feeds, and give the directory as --site", p.arg)
	case !isURL(p.arg) && regularFile(p.arg, nil) == nil:
		p.piped, err = readFile(p.cmd, p.arg)
		if err != nil {
			return err
		}
	}
	page, err := p.render()
	switch {
	case err != nil:
		return err
	case p.out == stdinName:
		return page.Write(p.cmd.OutOrStdout())
	case p.out != "":
		return savePage(page, p.out)
	}
	return p.serve()
}

func savePage(page *preview.Page, name string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(page.Write(file), file.Close())
}

// overwritesInput reports whether --out is one of the inputs, under any name or link.
func (p *previewer) overwritesInput() bool {
	written := regularFile(p.out, p.cmd.OutOrStdout())
	return slices.ContainsFunc(append([]string{p.arg}, p.cssFiles...), func(name string) bool {
		return os.SameFile(written, regularFile(name, p.cmd.InOrStdin())) // false for nil
	})
}

// regularFile describes the file that a name leads to, or that is behind the stream if the name
// is "-". It returns nil for anything else, such as a pipe or a terminal.
func regularFile(name string, stream any) fs.FileInfo {
	stat := func() (fs.FileInfo, error) { return os.Stat(name) }
	if name == stdinName {
		file, ok := stream.(*os.File)
		if !ok {
			return nil
		}
		stat = file.Stat
	}
	info, err := stat()
	if err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

// render reads the input afresh, and returns its preview. For the URL of a page, that is the
// preview of the first feed that the page announces.
func (p *previewer) render() (page *preview.Page, err error) {
	in := p.piped
	if in == nil {
		in, err = load(p.cmd, p.arg, p.timeout)
		if err != nil {
			return nil, err
		}
	}
	page, err = p.show(in, false)
	if !in.mayBeHTML(err) {
		return page, err
	}
	if !in.fetched {
		return p.show(in, true)
	}
	links := feed.Discover(in.data, in.origin)
	if len(links) == 0 {
		return nil, errNoFeeds(in)
	}
	in, err = fetchAnnounced(p.cmd.Context(), in, links[0], p.timeout)
	if err != nil {
		return nil, err
	}
	return p.show(in, false)
}

// show makes the preview of a feed or a body.
func (p *previewer) show(in *input, isBody bool) (page *preview.Page, err error) {
	shown := preview.Preview{Source: in.name, Data: in.data, Origin: in.origin, IsBody: isBody}
	if in.fetched {
		shown.Asked = p.arg
	} else {
		shown.Origin.URL = p.link
	}
	if isBody {
		shown.Data = []byte(in.html())
	}
	if p.extended {
		shown.Policy = feedhtml.Extended()
	}
	shown.Fix.Stylesheet, err = optionalStylesheets(p.cmd, p.cssFiles)
	if err != nil {
		return nil, err
	}
	if p.siteDir != "" {
		root, err := os.OpenRoot(p.siteDir)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		shown.Fix.Files, shown.Fix.FeedPath = root.FS(), pathInSite(in, root)
	}
	page, err = shown.Page()
	if err != nil {
		return nil, in.named(err)
	}
	return page, nil
}

// pathInSite returns the name of a feed in the site's directory. A site may be published under a path, so for
// a URL that is the longest end of its path that the directory has. If it has none, it is the whole path.
func pathInSite(in *input, site *os.Root) string {
	if !in.fetched {
		name, _ := filepath.Rel(absolute(site.Name()), absolute(in.name))
		return filepath.ToSlash(name)
	}
	whole := strings.TrimPrefix(weburl.Unescape(weburl.Parse(in.origin.URL).Path), "/")
	for name := whole; name != ""; _, name, _ = strings.Cut(name, "/") {
		if _, err := site.Stat(name); err == nil {
			return name
		}
	}
	return whole
}

func absolute(name string) string {
	full, _ := filepath.Abs(name) // it fails only if the current directory is gone
	return cmp.Or(full, name)
}
