import * as probe from "@pentaform/probe";
import * as pf from "pentaform";
import { firewall } from "./firewall.ts";

export async function functions(): Promise<void> {
  const a = firewall("a");
  const north = await probe.net.getZones({ region: "north" });
  pf.output("plain", north.zoneNames[0]);
  pf.output("region", probe.net.getZonesOutput({ region: a.address }).region);
}

export function get(): void {
  const found = probe.net.Firewall.get("found", "fw-123");
  const b = firewall("b", { comment: found.address });
  pf.output("id", found.id);
  pf.output("comment", b.comment);
}

export function options(): void {
  const east = new probe.Provider("east", { region: "east" });
  const a = firewall("a", {}, { provider: east });
  const b = firewall("b", {}, { parent: a, retainOnDelete: true });
  const everything: pf.ResourceOptions = {
    dependsOn: [b],
    deletedWith: a,
    createBeforeDelete: true,
    protect: false,
    ignoreChanges: ["displayName"],
    replaceOnChanges: ["comment"],
    additionalSecretOutputs: ["address"],
    aliases: [{ name: "old-c" }],
  };
  const c = firewall("c", {}, everything);
  const d = firewall("d", {}, { import: "fw-9" });
  pf.output("child", b.urn);
  pf.output("address", c.address);
  pf.output("imported", d.id);
}

class Pair extends pf.Component {
  readonly second: probe.net.Firewall;
  readonly address: pf.Output<string>;

  constructor(name: string, options?: pf.ComponentOptions) {
    super("shop:net:Pair", name, options);
    const first = firewall("a", {}, { parent: this });
    this.second = firewall("b", { policy: first.address }, { parent: this, dependsOn: [this] });
    this.address = this.output("address", this.second.address);
  }
}

export function components(): void {
  const east = new probe.Provider("east", { region: "east" });
  const addComment: pf.Transform = (draft) => {
    if (draft.type === "probe:net:Firewall") draft.set("comment", `of ${draft.name}`);
  };
  const pair = new Pair("pair", { providers: [east], transforms: [addComment] });
  firewall("c", {}, { dependsOn: [pair], timeouts: { create: 60 } });
  pf.output("address", pair.address);
  pf.output("comment", pair.second.comment);
  pf.output("urn", pair.second.urn);
}
