package main

import (
	"time"

	pf "pentaform.local/pentaform"
	"pentaform.local/probe"
	"pentaform.local/probe/net"
)

func functions(ctx *pf.Context) error {
	a := plainFirewall(ctx, "a")
	north, err := net.GetZones(ctx, net.GetZonesArgs{Region: pf.String("north")})
	if err != nil {
		return err
	}
	ctx.Output("plain", north.ZoneNames[0])
	ctx.Output("region", net.GetZonesOutput(ctx, net.GetZonesArgs{Region: a.Address()}).Region())
	return nil
}

func get(ctx *pf.Context) error {
	found := net.GetFirewallByID(ctx, "found", pf.String("fw-123"))
	b := firewall(ctx, "b", net.FirewallArgs{Comment: found.Address()})
	ctx.Output("id", found.ID())
	ctx.Output("comment", b.Comment())
	return nil
}

func east(ctx *pf.Context) *probe.Provider {
	return probe.NewProvider(ctx, "east", probe.ProviderArgs{Region: pf.String("east")})
}

func options(ctx *pf.Context) error {
	a := plainFirewall(ctx, "a", pf.Provider(east(ctx)))
	b := plainFirewall(ctx, "b", pf.Parent(a), pf.RetainOnDelete())
	c := plainFirewall(ctx, "c",
		pf.DependsOn(b),
		pf.DeletedWith(a),
		pf.CreateBeforeDelete(),
		pf.Unprotect(),
		pf.IgnoreChanges("DisplayName"),
		pf.ReplaceOnChanges("Comment"),
		pf.AdditionalSecretOutputs("Address"),
		pf.Aliases(pf.Alias{Name: "old-c"}),
	)
	d := plainFirewall(ctx, "d", pf.Import("fw-9"))
	ctx.Output("child", b.URN())
	ctx.Output("address", c.Address())
	ctx.Output("imported", d.ID())
	return nil
}

type pair struct {
	pf.Component
	b       *net.Firewall
	address pf.Output[string]
}

func newPair(ctx *pf.Context, name string, opts ...pf.ResourceOption) *pair {
	p := &pair{Component: pf.NewComponent(ctx, "shop:net:Pair", name, opts...)}
	a := plainFirewall(ctx, "a", pf.Parent(p))
	p.b = firewall(ctx, "b", net.FirewallArgs{Policy: a.Address()}, pf.Parent(p), pf.DependsOn(p))
	p.address = p.b.Address()
	p.Output("address", p.address)
	return p
}

func commentOnFirewalls(draft *pf.Draft) {
	if draft.Type() == "probe:net:Firewall" {
		draft.Set("comment", "of "+draft.Name())
	}
}

func components(ctx *pf.Context) error {
	p := newPair(ctx, "pair", pf.Providers(east(ctx)), pf.Transforms(commentOnFirewalls))
	plainFirewall(ctx, "c", pf.DependsOn(p), pf.WithTimeouts(pf.Timeouts{Create: time.Minute}))
	ctx.Output("address", p.address)
	ctx.Output("comment", p.b.Comment())
	ctx.Output("urn", p.b.URN())
	return nil
}
