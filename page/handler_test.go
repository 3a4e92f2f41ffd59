package page_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/page"
)

func TestACachedAssetIsReplacedOnceItChanges(t *testing.T) {
	before, after := feedhtml.Policy{}, feedhtml.Extended()
	for path, want := range map[string]string{
		"/feedhtml.js":  page.Script(after),
		"/feedhtml.css": page.StylesheetFor(after),
	} {
		request := httptest.NewRequest(http.MethodGet, path, nil)
		cached, fresh := httptest.NewRecorder(), httptest.NewRecorder()
		page.Handler(before).ServeHTTP(cached, request)
		request.Header.Set("If-None-Match", cached.Header().Get("ETag"))
		page.Handler(after).ServeHTTP(fresh, request)
		if fresh.Code != http.StatusOK || fresh.Body.String() != want {
			t.Errorf("%s: got status %d and %d bytes, want the new %d", path, fresh.Code, fresh.Body.Len(), len(want))
		}
	}
}
