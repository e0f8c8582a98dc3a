package main

import (
	"strings"

	"pentaform.local/host"
	pf "pentaform.local/pentaform"
)

func outputs(ctx *pf.Context) error {
	password := host.NewPassword(ctx, "password", host.PasswordArgs{Length: pf.Int(20)})
	file := host.NewFile(ctx, "login", host.FileArgs{
		Path:    pf.String("login.json"),
		Content: pf.JSON(map[string]any{"password": password.Result()}),
	})
	ctx.Output("summary", pf.Format("wrote %v", file.Path()))
	ctx.Output("loud", pf.Apply(file.Path(), strings.ToUpper))
	return nil
}

type Login struct {
	pf.Component
	Path pf.Output[string]
}

func NewLogin(ctx *pf.Context, name string, opts ...pf.ResourceOption) *Login {
	login := &Login{Component: pf.NewComponent(ctx, "shop:index:Login", name, opts...)}
	password := host.NewPassword(ctx, "password", host.PasswordArgs{}, pf.Parent(login))
	args := host.FileArgs{Path: pf.String(name + ".txt"), Content: password.Result()}
	login.Path = host.NewFile(ctx, "file", args, pf.Parent(login)).Path()
	login.Output("path", login.Path)
	return login
}

func program(ctx *pf.Context) error {
	NewLogin(ctx, ctx.Config().Require("user"), pf.Transforms(func(draft *pf.Draft) {
		if _, isSet := draft.Get("mode"); !isSet && draft.Type() == "host:index:File" {
			draft.Set("mode", "0400")
		}
	}))
	return nil
}
