package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A feed, a file's name or a server's answer may hold commands to a terminal or a CI runner.
// Whatever a command prints goes through this file, where it stays text.

// An inertWriter guards standard error. Each Write is whole lines.
type inertWriter struct{ io.Writer }

func (w inertWriter) Write(p []byte) (int, error) {
	lines := strings.Split(string(p), "\n")
	for i := range lines {
		lines[i] = textpos.Inert(lines[i])
	}
	_, err := io.WriteString(w.Writer, strings.Join(lines, "\n"))
	return len(p), err
}

// printError prints an error as one line.
func printError(cmd *cobra.Command, err error) {
	// The library's errors begin with its name too, which the line has only once.
	message := strings.Replace(err.Error(), feedhtml.ErrTooLarge.Error(), "too large", 1)
	message = strings.ReplaceAll(strings.TrimPrefix(message, "feedhtml: "), "\nfeedhtml: ", "; ")
	cmd.PrintErrln("feedhtml:", textpos.Printable(strings.TrimSpace(message)))
}

// printEachError prints a line for each of some joined errors.
func printEachError(cmd *cobra.Command, in *input, joined error) {
	all := []error{joined}
	if list, ok := joined.(interface{ Unwrap() []error }); ok {
		all = list.Unwrap()
	}
	for _, err := range all {
		printError(cmd, in.named(err))
	}
}

// printLine prints one line of standard output, with tabs between its columns.
func printLine(cmd *cobra.Command, columns ...string) error {
	inert := make([]string, len(columns))
	for i := range columns {
		inert[i] = textpos.Inert(columns[i])
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(inert, "\t"))
	return err
}

// printBody gives a program the body byte for byte. A person gets it without controls, and with a line end.
func printBody(cmd *cobra.Command, body string) error {
	if isTerminal(cmd.OutOrStdout()) {
		body = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\n' && r != '\t' {
				return -1
			}
			return r
		}, body) + "\n"
	}
	_, err := io.WriteString(cmd.OutOrStdout(), body)
	return err
}

// jsonEncoder writes lines whose values are exact, with escapes for what would be a command.
func jsonEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(jsonWriter{bufio.NewWriter(w)})
	encoder.SetEscapeHTML(false)
	return encoder
}

// A jsonWriter takes one whole value at a time. All that it escapes can stand only in a string.
type jsonWriter struct{ out *bufio.Writer }

func (w jsonWriter) Write(p []byte) (int, error) {
	line := textpos.Defuse(string(p), func(mark byte) string { return fmt.Sprintf(`\u%04x`, mark) })
	for {
		at := strings.IndexFunc(line, needsEscape)
		if at < 0 {
			_, _ = w.out.WriteString(line) // Flush has the error
			return len(p), w.out.Flush()
		}
		r, size := utf8.DecodeRuneInString(line[at:])
		_, _ = w.out.WriteString(line[:at])
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(w.out, `\u%04x`, unit)
		}
		line = line[at+size:]
	}
}

// needsEscape holds for the controls that encoding/json leaves: it escapes only those below the space.
func needsEscape(r rune) bool {
	const nonJoiner, joiner = '\u200c', '\u200d'
	if r <= '~' || r == nonJoiner || r == joiner {
		return false
	}
	return r == utf8.RuneError || unicode.IsControl(r) || unicode.Is(unicode.Cf, r)
}

// isTerminalFD is replaced in the npm package, where only Node can tell.
var isTerminalFD = term.IsTerminal

func isTerminal(stream io.Writer) bool {
	f, ok := unguarded(stream).(*os.File)
	return ok && isTerminalFD(int(f.Fd()))
}

// unguarded returns a stream to which the command may write controls of its own.
func unguarded(stream io.Writer) io.Writer {
	if w, ok := stream.(inertWriter); ok {
		return w.Writer
	}
	return stream
}
