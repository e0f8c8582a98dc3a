// error: want InputOf(int)

package main

import (
	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

func main() {
	pf.Run(func(ctx *pf.Context) error {
		rules := pf.List[net.Rule]{net.RuleArgs{Port: pf.String("22")}}
		net.NewFirewall(ctx, "a", net.FirewallArgs{DisplayName: pf.String("a"), Rules: rules})
		return nil
	})
}
