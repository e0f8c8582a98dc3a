import * as pf from "pentaform";
import { firewall } from "./firewall.ts";

export function listOfArgs(): void {
  const a = firewall("a");
  const b = firewall("b", {
    rules: a.zones.apply((zones) =>
      zones.map((zone, i) => ({ port: 1000 + i, cidrBlocks: [zone, a.address] })),
    ),
  });
  pf.output("rules", b.rules);
}

export function apply(): void {
  const a = firewall("a");
  const b = firewall("b");
  const chained = a.address.apply((address) => address.length).apply(async (length) => length * 2);
  const all = pf
    .all([a.address, b.displayName, a.zones])
    .apply(([address, name, zones]) => `${address}+${name}+${zones.length}`);
  const flattened = a.address.apply(() => b.address);
  pf.output("chained", chained);
  pf.output("all", all);
  pf.output("flattened", flattened);
}

export function resourceInApply(): void {
  const ids = firewall("a").zones.apply((zones) => zones.map((zone) => firewall(zone).id));
  pf.output("ids", ids);
}
