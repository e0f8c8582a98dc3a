// error: have InputOf(string)

package main

import (
	pf "pentaform.local/pentaform"
	"pentaform.local/probe/net"
)

func main() {
	pf.Run(func(ctx *pf.Context) error {
		ctx.Output("rule", net.RuleArgs{Port: pf.Int(22), Protocol: pf.String("tcp")})
		return nil
	})
}
