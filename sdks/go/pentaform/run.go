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
type Context struct{ session *wire.Session }

// Run runs a program under the engine, and returns when the engine has finished
// with it. If the program or one of its callbacks returns an error or panics, Run
// reports that and ends the process with status 1.
func Run(program func(ctx *Context) error) {
	session, err := wire.Connect()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	session.Serve(func() error { return program(&Context{session}) })
}

// Project is the name of the project.
func (ctx *Context) Project() string { return ctx.session.Hello.Project }

// Stack is the name of the stack.
func (ctx *Context) Stack() string { return ctx.session.Hello.Stack }

// Output declares a stack output. The value may hold outputs at any depth.
func (ctx *Context) Output(name string, value any) {
	ctx.session.Send(wire.Message{"type": "output", "name": name, "value": wire.Encode(value), "at": wire.Caller()})
}
