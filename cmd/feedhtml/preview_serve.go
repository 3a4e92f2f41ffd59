package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"

	"github.com/feedhtml-go/feedhtml/internal/preview"
)

func (p *previewer) serve() error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", p.port))
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	// Only under these names: any other is a site that has pointed its own at this machine.
	for _, host := range []string{"127.0.0.1", "localhost"} {
		mux.HandleFunc("GET "+host+"/{$}", p.respond)
	}
	server := http.Server{Handler: mux, ReadHeaderTimeout: p.timeout}

	ctx, stop := signal.NotifyContext(p.cmd.Context(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, func() { _ = server.Close() })
	p.cmd.Printf("The preview is at http://%s/ until you press Ctrl-C.\n", listener.Addr())
	err = server.Serve(listener)
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// respond ignores an error in writing, which means that the browser has gone.
func (p *previewer) respond(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // the rest is in the page
	w.Header().Set("Cache-Control", "no-store")
	page, err := p.render()
	if err != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
		_ = preview.WriteFailure(w, err)
	} else {
		_ = page.Write(w)
	}
}
