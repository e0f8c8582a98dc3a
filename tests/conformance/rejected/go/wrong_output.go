// error: have InputOf([]string)

package main

import (
	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

func main() {
	pf.Run(func(ctx *pf.Context) error {
		a := net.NewFirewall(ctx, "a", net.FirewallArgs{DisplayName: pf.String("a")})
		net.NewFirewall(ctx, "b", net.FirewallArgs{DisplayName: a.Zones()})
		return nil
	})
}
