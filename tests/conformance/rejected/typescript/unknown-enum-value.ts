// error: Type '"sctp"' is not assignable

import { net } from "@pentaform/probe";

new net.Firewall("a", { displayName: "a", rules: [{ port: 22, protocol: "sctp" }] });
