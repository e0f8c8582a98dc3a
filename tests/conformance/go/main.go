// The conformance suite's program: it runs the scenario that the stack's settings name.
package main

import (
	"fmt"

	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

var scenarios = map[string]func(*pf.Context) error{
	"unknowns":          unknowns,
	"values":            values,
	"secrets":           secrets,
	"config":            config,
	"nested":            nested,
	"optional":          optional,
	"absent-required":   absentRequired,
	"json":              jsonPolicy,
	"list-of-args":      listOfArgs,
	"apply":             apply,
	"resource-in-apply": resourceInApply,
	"failing-callback":  failingCallback,
	"functions":         functions,
	"get":               get,
	"options":           options,
	"components":        components,
	"assets":            assets,
	"stack-reference":   stackReference,
	"logging":           logging,
	"throws":            throws,
	"exits-early":       exitsEarly,
	"wrong-property":    wrongProperty,
	"missing-property":  missingProperty,
	"output-as-text":    outputAsText,
}

func main() {
	pf.Run(func(ctx *pf.Context) error {
		name := ctx.Config().Require("scenario")
		scenario, found := scenarios[name]
		if !found {
			return fmt.Errorf("there is no scenario %q", name)
		}
		return scenario(ctx)
	})
}

// firewall declares one whose display name, unless args has another, is its logical name.
func firewall(ctx *pf.Context, name string, args net.FirewallArgs, opts ...pf.ResourceOption) *net.Firewall {
	if args.DisplayName == nil {
		args.DisplayName = pf.String(name)
	}
	return net.NewFirewall(ctx, name, args, opts...)
}

func plainFirewall(ctx *pf.Context, name string, opts ...pf.ResourceOption) *net.Firewall {
	return firewall(ctx, name, net.FirewallArgs{}, opts...)
}
