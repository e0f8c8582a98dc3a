package wire

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
)

const longestTrace = 50

// Location is a place in the user's code.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// fault is a failure on its way to the engine.
type fault struct {
	message string
	at      *Location
}

func (f *fault) Error() string { return f.message }

// Fail stops the program for a mistake in how it uses the SDK.
func Fail(format string, args ...any) {
	panic(&fault{message: fmt.Sprintf(format, args...), at: Caller()})
}

// Guarded runs the user's code, and turns a panic into an error with its stack.
func Guarded(code func() (Message, error)) (reply Message, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *fault:
			err = cause
		default:
			f := &fault{message: fmt.Sprintf("panic: %v", cause), at: Caller()}
			shown := 0
			userFrames(func(frame runtime.Frame) bool {
				f.message += fmt.Sprintf("\n  %s (%s:%d)", frame.Function, frame.File, frame.Line)
				shown++
				return shown < longestTrace
			})
			err = f
		}
	}()
	return code()
}

// Caller is the innermost place in the user's code on this goroutine's stack.
func Caller() *Location {
	var at *Location
	userFrames(func(frame runtime.Frame) bool {
		at = &Location{File: frame.File, Line: frame.Line}
		return false
	})
	return at
}

// userFrames visits, innermost first, the frames that belong neither to an SDK
// nor to the standard library, and that are inside the session.
func userFrames(visit func(runtime.Frame) bool) {
	counters := make([]uintptr, 32)
	depth := runtime.Callers(0, counters)
	for depth == len(counters) {
		counters = make([]uintptr, 4*depth)
		depth = runtime.Callers(0, counters)
	}
	frames := runtime.CallersFrames(counters[:depth])
	// The first frame is runtime.Callers, in GOROOT/src/runtime.
	frame, more := frames.Next()
	standardLibrary := path.Dir(path.Dir(frame.File)) + "/"
	isGenerated := false
	for more {
		frame, more = frames.Next()
		inCore, isCore := strings.CutPrefix(frame.Function, corePath)
		isCore = isCore && strings.IndexAny(inCore, "./") == 0
		if isCore && inCore == "/internal/wire.Guarded" {
			return
		}
		// Under -trimpath, no file is in GOROOT.
		isStandard := strings.HasPrefix(frame.File, standardLibrary) || strings.HasPrefix(frame.Function, "runtime.")
		if !isCore && !isGenerated && !isStandard && !visit(frame) {
			return
		}
		// An SDK may have any module path. It is known by calling a function of raw, not a method.
		inRaw, isRaw := strings.CutPrefix(inCore, "/raw.")
		isGenerated = isCore && isRaw && !strings.Contains(inRaw, ".")
	}
}

// corePath is the core's module path, which `pentaform generate` can set.
var corePath = strings.TrimSuffix(reflect.TypeFor[Location]().PkgPath(), "/internal/wire")
