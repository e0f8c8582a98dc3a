package main

import (
	"fmt"

	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

func listOfArgs(ctx *pf.Context) error {
	a := plainFirewall(ctx, "a")
	rules := pf.Then(a.Zones(), func(_ *pf.Context, zones []string) (rules pf.List[net.Rule], _ error) {
		for i, zone := range zones {
			rules = append(rules, net.RuleArgs{
				Port:       pf.Int(1000 + i),
				CidrBlocks: pf.List[string]{pf.String(zone), a.Address()},
			})
		}
		return rules, nil
	})
	ctx.Output("rules", firewall(ctx, "b", net.FirewallArgs{Rules: rules}).Rules())
	return nil
}

func apply(ctx *pf.Context) error {
	a, b := plainFirewall(ctx, "a"), plainFirewall(ctx, "b")
	ctx.Output("chained", pf.Apply(pf.Apply(a.Address(), length), func(n int) int { return 2 * n }))
	ctx.Output("all", pf.Apply3(a.Address(), b.DisplayName(), a.Zones(), func(address, name string, zones []string) string {
		return fmt.Sprintf("%s+%s+%d", address, name, len(zones))
	}))
	ctx.Output("flattened", pf.Then(a.Address(), func(*pf.Context, string) (pf.Output[string], error) {
		return b.Address(), nil
	}))
	return nil
}

func resourceInApply(ctx *pf.Context) error {
	a := plainFirewall(ctx, "a")
	ctx.Output("ids", pf.Then(a.Zones(), func(ctx *pf.Context, zones []string) (ids pf.List[string], _ error) {
		for _, zone := range zones {
			ids = append(ids, plainFirewall(ctx, zone).ID())
		}
		return ids, nil
	}))
	return nil
}
