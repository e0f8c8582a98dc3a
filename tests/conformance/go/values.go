package main

import (
	"fmt"
	"strings"

	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

var primary = net.EndpointArgs{HostName: pf.String("h"), Port: pf.Int(80)}

func same[T any](value T) T { return value }

func length(text string) int { return len(text) }

func unknowns(ctx *pf.Context) error {
	a := plainFirewall(ctx, "a")
	b := firewall(ctx, "b", net.FirewallArgs{Comment: pf.Format("at %v", a.Address())})
	ctx.Output("known", a.DisplayName())
	ctx.Output("id", a.ID())
	ctx.Output("urn", a.URN())
	ctx.Output("comment", b.Comment())
	ctx.Output("upper", pf.Apply(a.Address(), strings.ToUpper))
	return nil
}

func values(ctx *pf.Context) error {
	a := firewall(ctx, "a", net.FirewallArgs{
		DisplayName: pf.String(`é "q" \ ${x} {y} 😀`),
		Serial:      pf.Int(9007199254740993),
		Ratio:       pf.Float(1.5),
		Enabled:     pf.Bool(false),
		Labels:      pf.Value(map[string]string{"camelKey": "1", "snake_key": "2"}),
	})
	ctx.Output("name", pf.Apply(a.DisplayName(), same[string]))
	ctx.Output("serial", pf.Apply(a.Serial(), same[*int]))
	ctx.Output("ratio", pf.Apply(a.Ratio(), same[*float64]))
	ctx.Output("enabled", pf.Apply(a.Enabled(), same[*bool]))
	ctx.Output("labels", pf.Apply(a.Labels(), same[map[string]string]))
	ctx.Output("text", pf.Format("%v %v %v", a.Serial(), a.Ratio(), a.Enabled()))
	ctx.Output("joined", pf.Join(", ", pf.All[string](pf.String("at"), a.Address())))
	return nil
}

func secrets(ctx *pf.Context) error {
	a := firewall(ctx, "a", net.FirewallArgs{
		AccessToken: pf.String("token-5ecret"),
		Comment:     pf.Secret(pf.String("comment-5ecret")),
	})
	size := pf.Apply(a.Comment().Or(pf.String("")), length)
	ctx.Output("token", a.AccessToken())
	ctx.Output("formatted", pf.Format("is %v", a.Comment()))
	ctx.Output("length", size)
	ctx.Output("opened", pf.Unsecret(size))
	ctx.Output("plain", a.DisplayName())
	return nil
}

func config(ctx *pf.Context) error {
	settings := ctx.Config()
	fallback, isSet := settings.Get("absent")
	if !isSet {
		fallback = "none"
	}
	ctx.Output("size", settings.RequireInt("size")+1)
	var ports map[string][]int
	settings.RequireObject("ports", &ports)
	ctx.Output("port", ports["web"][1])
	ctx.Output("fallback", fallback)
	ctx.Output("token", settings.RequireSecret("token"))
	ctx.Output("env", pf.Env("PROBE_ENV"))
	ctx.Output("project", ctx.Project())
	ctx.Output("stack", ctx.Stack())
	return nil
}

func nested(ctx *pf.Context) error {
	a := firewall(ctx, "a", net.FirewallArgs{
		Primary: primary,
		Rules: pf.List[net.Rule]{
			net.RuleArgs{Port: pf.Int(22), CidrBlocks: pf.List[string]{pf.String("10.0.0.0/8")}},
			net.RuleArgs{Port: pf.Int(53), Protocol: net.ProtocolUdp},
		},
		Labels: pf.Map[string]{"tier": pf.String("web")},
	})
	b := firewall(ctx, "b", net.FirewallArgs{
		Primary: a.Primary(),
		Rules:   pf.List[net.Rule]{a.Rules().Index(1), net.RuleArgs{Port: a.Primary().Port()}},
	})
	ctx.Output("host", b.Primary().HostName())
	ctx.Output("cidr", a.Rules().Index(0).CidrBlocks().Index(0))
	ctx.Output("tier", a.Labels().Entry("tier"))
	ctx.Output("rules", b.Rules())
	ctx.Output("viaApply", pf.Apply(a.Primary(), func(endpoint net.Endpoint) string {
		return fmt.Sprint(endpoint.HostName, ":", endpoint.Port)
	}))
	return nil
}

func optional(ctx *pf.Context) error {
	a := firewall(ctx, "a", net.FirewallArgs{Primary: primary})
	b := firewall(ctx, "b", net.FirewallArgs{
		Comment: a.Comment(),
		Labels:  pf.Map[string]{"kept": a.DisplayName(), "dropped": a.Comment()},
	})
	ctx.Output("comment", b.Comment().Or(pf.String("none")))
	ctx.Output("note", a.Primary().Note().Or(pf.String("no note")))
	ctx.Output("labels", b.Labels())
	ctx.Output("seen", pf.Apply(a.Comment(), func(comment *string) string {
		if comment == nil {
			return "absent"
		}
		return "present"
	}))
	return nil
}

func jsonPolicy(ctx *pf.Context) error {
	a := plainFirewall(ctx, "a")
	statement := map[string]any{
		"Resource": []any{a.Address(), pf.Format("%v/*", a.Address())},
		"Port":     443,
		"Allow":    true,
		"Note":     nil,
	}
	policy := pf.JSON(map[string]any{"Version": "1", "Statement": []any{statement}})
	ctx.Output("policy", firewall(ctx, "b", net.FirewallArgs{Policy: policy}).Policy())
	return nil
}

func assets(ctx *pf.Context) error {
	a := firewall(ctx, "a", net.FirewallArgs{
		Attachment: pf.StringAsset(pf.String("hello")),
		Bundle: pf.AssetArchive(pf.Map[pf.Asset]{
			"a.txt": pf.StringAsset(pf.String("A")),
			"b.txt": pf.FileAsset(pf.String("pentaform.toml")),
		}),
	})
	ctx.Output("attachment", a.Attachment())
	ctx.Output("bundle", a.Bundle())
	return nil
}

func stackReference(ctx *pf.Context) error {
	other := pf.StackReference{Stack: "other"}
	ctx.Output("known", pf.StackOutput[string](other, "known"))
	ctx.Output("missing", pf.StackOutput[string](other, "missing").Or(pf.String("none")))
	return nil
}

func logging(ctx *pf.Context) error {
	a := plainFirewall(ctx, "a")
	ctx.Log().Info(pf.String("plain note"))
	ctx.Log().Warning(pf.Format("at %v", a.Address()))
	return nil
}
