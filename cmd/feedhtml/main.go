// Command feedhtml sanitizes, checks and previews the HTML in feeds.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

const (
	exitOK       = 0
	exitFindings = 1 // there are findings, or some items are bad
	exitFailed   = 2 // the command could not run
)

// An exitCode ends a command that has already said what is wrong, if anything is.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "feedhtml",
		Short: "Sanitize, check and preview the HTML in feeds",
		Long: `Sanitize, check and preview the HTML in feeds.

Exit status: 0 if all is well, 1 for findings or bad items, 2 if the command could not run.`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, _ = io.WriteString(stderr, cmd.UsageString())
			return exitCode(exitFailed)
		},
	}
	root.AddCommand(
		sanitizeCommand(), checkCommand(), discoverCommand(), inlineCommand(), fixCommand(), previewCommand(),
	)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args if given nil
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(inertWriter{stderr})

	err := root.ExecuteContext(ctx)
	code, isCode := errors.AsType[exitCode](err)
	if err != nil && !isCode {
		printError(root, err)
		return exitFailed
	}
	return int(code)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// oneOf checks the value of a flag.
func oneOf(flag, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("--%s must be one of %s, not %q", flag, strings.Join(allowed, ", "), value)
}
