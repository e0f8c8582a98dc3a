// error: Property 'hostName' is missing

import { net } from "@pentaform/probe";

new net.Firewall("a", { displayName: "a", primary: { port: 80 } });
