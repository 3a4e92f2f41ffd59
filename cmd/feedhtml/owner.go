//go:build !windows

package main

import (
	"os"
	"syscall"
)

// copyOwner gives a new file the owner and the group of the one that it replaces.
func copyOwner(file *os.File, original os.FileInfo) error {
	created, err := file.Stat()
	if err != nil {
		return err
	}
	is, want := created.Sys().(*syscall.Stat_t), original.Sys().(*syscall.Stat_t)
	if is.Uid == want.Uid && is.Gid == want.Gid {
		return nil // some file systems refuse any chown
	}
	return file.Chown(int(want.Uid), int(want.Gid))
}
