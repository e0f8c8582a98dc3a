import { net } from "@pentaform/probe";
import type * as pf from "pentaform";

/** A firewall whose display name is its logical name, unless `args` has another. */
export function firewall(
  name: string,
  args?: Partial<net.FirewallArgs>,
  options?: pf.ResourceOptions,
): net.Firewall {
  return new net.Firewall(name, { displayName: name, ...args }, options);
}
