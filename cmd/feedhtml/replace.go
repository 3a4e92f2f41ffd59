package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// replaceFile leaves a file whole at every moment. It keeps its owner and its mode, and a link to it stays a link.
func replaceFile(name string, data []byte) error {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	original, err := os.Stat(name)
	if err != nil {
		return err
	}
	if !original.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	temporary, err := os.CreateTemp(filepath.Dir(name), ".feedhtml-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }() // it is gone already if all went well

	_, err = temporary.Write(data)
	if ownerErr := copyOwner(temporary, original); ownerErr != nil {
		err = fmt.Errorf("it would lose its owner or its group: %w", errors.Unwrap(ownerErr))
	}
	err = errors.Join(err, temporary.Chmod(original.Mode()), temporary.Sync(), temporary.Close())
	if err != nil {
		return err
	}
	return os.Rename(temporary.Name(), name)
}

// holdInterrupts keeps Ctrl-C from ending the process in the middle of work, which would leave a
// temporary file in the site. It reports whether one came.
func holdInterrupts(work func()) (interrupted bool) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	work()
	signal.Stop(signals)
	return len(signals) > 0
}
