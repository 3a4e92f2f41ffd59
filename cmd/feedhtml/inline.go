package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml/inline"
)

func inlineCommand() *cobra.Command {
	var cssFile string
	cmd := &cobra.Command{
		Use:   "inline [FILE]",
		Short: "Move a publisher's stylesheet into style attributes",
		Long: `Move a stylesheet, and the body's own <style> elements, into style attributes, keeping what
Feed HTML allows. Without FILE, read standard input. It is for your own HTML, and does not sanitize.`,
		Example: "  feedhtml inline --css highlight.css post.html",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			sheet := new(input)
			if cssFile == stdinName && optionalFile(args) == stdinName {
				return errors.New("the body and the stylesheet cannot both be standard input")
			} else if cssFile != "" {
				if sheet, err = readFile(cmd, cssFile); err != nil {
					return err
				}
			}
			body, err := readFile(cmd, optionalFile(args))
			if err != nil {
				return err
			}
			styled, err := inline.Styles(body.html(), sheet.html())
			if err != nil {
				return err
			}
			return printBody(cmd, styled)
		},
	}
	cmd.Flags().StringVar(&cssFile, "css", "", "the stylesheet's `FILE`")
	return cmd
}
