// error: is not assignable to type 'Input<string>'

import { net } from "@pentaform/probe";

const a = new net.Firewall("a", { displayName: "a" });
new net.Firewall("b", { displayName: a.zones });
