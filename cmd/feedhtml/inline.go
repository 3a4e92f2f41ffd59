package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml/inline"
)

func inlineCommand() *cobra.Command {
	var cssFiles []string
	cmd := &cobra.Command{
		Use:   "inline [FILE]",
		Short: "Move a publisher's stylesheet into style attributes",
		Long: `Move stylesheets, and the body's own <style> elements, into style attributes, keeping what
Feed HTML allows. Without FILE, read standard input. It takes one body, and does not sanitize.
For a feed, use feedhtml fix --css.`,
		Example: "  feedhtml inline --css site.css --css highlight.css post.html",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := optionalFile(args)
			if name == stdinName && slices.Contains(cssFiles, stdinName) {
				return errors.New("the body and the stylesheet cannot both be standard input")
			}
			sheet, err := readStylesheets(cmd, cssFiles)
			if err != nil {
				return err
			}
			in, err := readFile(cmd, name)
			if err != nil {
				return err
			}
			if !in.isBody() {
				return fmt.Errorf("%s: inline takes one body, not a feed; use feedhtml fix --css", name)
			}
			styled, err := sheet.Apply(in.html())
			if err != nil {
				return in.named(err)
			}
			return printBody(cmd, styled)
		},
	}
	addCSSFlag(cmd, &cssFiles)
	return cmd
}

func addCSSFlag(cmd *cobra.Command, files *[]string) {
	cmd.Flags().StringArrayVar(files, "css", nil,
		"a stylesheet's `FILE`; repeat the flag for each, in the page's order")
}

// optionalStylesheets is readStylesheets, but returns nil for none.
func optionalStylesheets(cmd *cobra.Command, names []string) (*inline.Sheet, error) {
	if len(names) == 0 {
		return nil, nil
	}
	return readStylesheets(cmd, names)
}

func readStylesheets(cmd *cobra.Command, names []string) (*inline.Sheet, error) {
	texts := make([]string, len(names))
	for i, name := range names {
		in, err := readFile(cmd, name)
		if err != nil {
			return nil, err
		}
		texts[i] = in.html()
	}
	sheet, err := inline.Parse(texts...)
	if err != nil {
		// Parse each alone, so that the error can name the file.
		for i, text := range texts {
			if _, err := inline.Parse(text); err != nil {
				return nil, fmt.Errorf("%s: %w", names[i], err)
			}
		}
	}
	return sheet, err
}
