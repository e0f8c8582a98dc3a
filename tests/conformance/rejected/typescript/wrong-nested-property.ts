// error: Type 'string' is not assignable to type 'Input<Integer>'

import { net } from "@pentaform/probe";

new net.Firewall("a", { displayName: "a", rules: [{ port: "22" }] });
