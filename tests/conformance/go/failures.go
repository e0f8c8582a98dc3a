package main

import (
	"errors"
	"fmt"
	"os"

	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

func absentRequired(ctx *pf.Context) error {
	firewall(ctx, "b", net.FirewallArgs{DisplayName: plainFirewall(ctx, "a").Comment()})
	return nil
}

func failingCallback(ctx *pf.Context) error {
	comment := pf.Then(plainFirewall(ctx, "a").Address(), func(*pf.Context, string) (pf.Input[string], error) {
		return nil, errors.New("callback broke")
	})
	firewall(ctx, "b", net.FirewallArgs{Comment: comment})
	return nil
}

func throws(ctx *pf.Context) error {
	plainFirewall(ctx, "a")
	return errors.New("program broke")
}

func exitsEarly(ctx *pf.Context) error {
	plainFirewall(ctx, "a")
	os.Exit(0)
	return nil
}

func wrongProperty(ctx *pf.Context) error {
	plainFirewall(ctx, "a")
	net.NewFirewall(ctx, "b", net.FirewallArgs{ // reported here
		DisplayName: pf.String("b"),
		Rules:       pf.List[net.Rule]{net.RuleArgs{Port: pf.Int(22), CidrBlocks: pf.Untyped[[]string](7)}},
	})
	return nil
}

func missingProperty(ctx *pf.Context) error {
	plainFirewall(ctx, "a")
	net.NewFirewall(ctx, "b", net.FirewallArgs{ // reported here
		DisplayName: pf.String("b"),
		Primary:     net.EndpointArgs{Port: pf.Int(80)},
	})
	return nil
}

func outputAsText(ctx *pf.Context) error {
	comment := fmt.Sprintf("at %s", plainFirewall(ctx, "a").Address())
	firewall(ctx, "b", net.FirewallArgs{Comment: pf.String(comment)})
	return nil
}
