//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
	"testing"
)

func TestAFixedFileKeepsItsOwner(t *testing.T) {
	const user, group = 4001, 4002
	inFiles(t, map[string]string{"a.html": "<h1>a</h1>"})
	if err := os.Chown("a.html", user, group); err != nil {
		t.Skip("only root can give a file away")
	}
	invocation{"fix --write a.html", "", 0, []string{"fixed a.html"}}.test(t)
	info, _ := os.Stat("a.html")
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != user || stat.Gid != group {
		t.Errorf("it belongs to %d:%d", stat.Uid, stat.Gid)
	}
}

func TestAnInterruptWaitsForAFileToBeWritten(t *testing.T) {
	arrived := make(chan os.Signal, 1)
	signal.Notify(arrived, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(arrived)
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		interrupted := holdInterrupts(func() {
			if err := syscall.Kill(os.Getpid(), s); err != nil {
				t.Fatal(err)
			}
			<-arrived
		})
		if !interrupted {
			t.Errorf("%v was lost", s)
		}
	}
	if holdInterrupts(func() {}) {
		t.Error("no signal was sent")
	}
}
