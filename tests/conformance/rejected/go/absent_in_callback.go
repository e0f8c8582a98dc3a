// error: OptionalOutput[string]

package main

import (
	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

func main() {
	pf.Run(func(ctx *pf.Context) error {
		a := net.NewFirewall(ctx, "a", net.FirewallArgs{DisplayName: pf.String("a")})
		ctx.Output("size", pf.Apply(a.Comment(), func(comment string) int { return len(comment) }))
		return nil
	})
}
