package wire

import (
	"errors"
	"os"
	"strings"
	"syscall"
)

// dial does without the package net, which would add a fifth to what every program
// compiles of the standard library, and bring in cgo.
func dial(address string) (*os.File, error) {
	path, isUnix := strings.CutPrefix(address, "unix:")
	if !isUnix {
		return nil, errors.New("this SDK knows only unix:PATH")
	}
	syscall.ForkLock.RLock()
	socket, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(socket)
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, err
	}
	if err = syscall.Connect(socket, &syscall.SockaddrUnix{Name: path}); err == nil {
		// So that Close interrupts a Read.
		err = syscall.SetNonblock(socket, true)
	}
	if err != nil {
		return nil, errors.Join(err, syscall.Close(socket))
	}
	return os.NewFile(uintptr(socket), path), nil
}
