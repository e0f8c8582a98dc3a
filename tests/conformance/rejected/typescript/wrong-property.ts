// error: Type 'number' is not assignable to type 'Input<string>'

import { net } from "@pentaform/probe";

new net.Firewall("a", { displayName: 7 });
