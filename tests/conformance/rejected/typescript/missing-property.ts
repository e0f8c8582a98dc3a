// error: Property 'displayName' is missing

import { net } from "@pentaform/probe";

new net.Firewall("a", { comment: "a" });
