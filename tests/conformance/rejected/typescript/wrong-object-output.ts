// error: is not assignable to type 'Input<EndpointArgs> | undefined'

import { net } from "@pentaform/probe";

const a = new net.Firewall("a", { displayName: "a" });
new net.Firewall("b", { displayName: "b", primary: a.rules[0] });
