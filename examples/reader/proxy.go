package main

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
)

// A proxy loads media for the browser, so that their hosts do not learn who is reading.
// It signs its paths, or anyone could use it to fetch anything.
type proxy struct {
	key    []byte
	client *http.Client
}

const maxMedia = 256 << 20

var sharedAddresses = netip.MustParsePrefix("100.64.0.0/10")

func newProxy() *proxy {
	// The sanitizer has seen only the host's name. Where that leads is known here, at each connection.
	dialer := net.Dialer{Timeout: timeout, Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		ip := to.Addr().Unmap()
		if err != nil || !ip.IsGlobalUnicast() || ip.IsPrivate() || sharedAddresses.Contains(ip) {
			return fmt.Errorf("%s is not a public address", address)
		}
		return nil
	}}
	transport := &http.Transport{DialContext: dialer.DialContext, ResponseHeaderTimeout: timeout}
	return &proxy{[]byte(rand.Text()), &http.Client{Transport: transport}}
}

func (p *proxy) sign(target string) string {
	mac := hmac.New(sha256.New, p.key)
	mac.Write([]byte(target))
	return hex.EncodeToString(mac.Sum(nil))
}

// path returns where the proxy serves a URL.
func (p *proxy) path(target string) string {
	return "/media/" + p.sign(target) + "?url=" + url.QueryEscape(target)
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	target := r.FormValue("url")
	request, err := http.NewRequestWithContext(r.Context(), http.MethodGet, target, nil)
	if err != nil || !hmac.Equal([]byte(r.PathValue("signature")), []byte(p.sign(target))) {
		http.Error(w, "not a path that this reader wrote", http.StatusForbidden)
		return
	}
	request.Header["Range"] = r.Header["Range"]
	response, err := p.client.Do(request)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer response.Body.Close()
	// What comes back is served from the reader's origin, so it must never act as a page.
	w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	for _, name := range []string{"Content-Type", "Content-Range", "Accept-Ranges"} {
		w.Header()[name] = response.Header[name]
	}
	w.WriteHeader(response.StatusCode)
	_, _ = io.Copy(w, io.LimitReader(response.Body, maxMedia))
}
