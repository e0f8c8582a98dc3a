// Package pentaform is the core of the Go SDKs. Import it as pf.
//
// A program declares resources inside [Run]. Their properties are inputs: a
// literal such as [String], a [List] or [Map] of inputs, or an [Output]. The
// program only describes; the engine works out the values and makes the changes.
//
//	pf.Run(func(ctx *pf.Context) error {
//		password := host.NewPassword(ctx, "password", host.PasswordArgs{Length: pf.Int(32)})
//		ctx.Output("url", pf.Format("postgres://app:%v@localhost", password.Result()))
//		return nil
//	})
//
// Everything here may be used from several goroutines, provided that they finish
// before the function or callback that started them returns.
package pentaform

import (
	"fmt"
	"os"

	"pentaform.local/pentaform/internal/wire"
)

// Context is a running program's link to its stack.
type Context struct{}

// Run runs a program under the engine, and returns when the engine has finished
// with it. If the program or one of its callbacks returns an error or panics, Run
// reports that and ends the process with status 1.
func Run(program func(ctx *Context) error) {
	address := os.Getenv("PENTAFORM_ENGINE")
	if address == "" {
		fmt.Fprintln(os.Stderr, "this is a Pentaform program: run it with `pentaform preview` or `pentaform up`")
		os.Exit(1)
	}
	session, err := wire.Connect(address, nil)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	// The engine shows what went wrong, so these exits are quiet. The first is for
	// a program that is busy when the engine goes.
	go func() {
		if session.Ending() == nil {
			os.Exit(1)
		}
	}()
	if session.Serve(func() error { return program(&Context{}) }) != nil || session.Ending() == nil {
		os.Exit(1)
	}
}

// Project is the name of the project.
func (*Context) Project() string { return wire.Current().Hello.Project }

// Stack is the name of the stack.
func (*Context) Stack() string { return wire.Current().Hello.Stack }

// Output declares a stack output. The value may hold outputs at any depth.
func (*Context) Output(name string, value any) {
	wire.Current().Send(outputMessage(name, value))
}

func outputMessage(name string, value any) wire.Message {
	return wire.Message{"type": "output", "name": name, "value": wire.Encode(value), "at": wire.Caller()}
}
