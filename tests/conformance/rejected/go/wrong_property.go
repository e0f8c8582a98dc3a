// error: want InputOf(string)

package main

import (
	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

func main() {
	pf.Run(func(ctx *pf.Context) error {
		net.NewFirewall(ctx, "a", net.FirewallArgs{DisplayName: pf.Int(7)})
		return nil
	})
}
