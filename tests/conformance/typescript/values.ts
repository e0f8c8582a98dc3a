import { net } from "@pentaform/probe";
import * as pf from "pentaform";
import { firewall } from "./firewall.ts";

export function unknowns(): void {
  const a = firewall("a");
  const b = firewall("b", { comment: pf.format`at ${a.address}` });
  const upper = a.address.apply((address) => address.toUpperCase());
  pf.output("known", a.displayName);
  pf.output("id", a.id);
  pf.output("urn", a.urn);
  pf.output("comment", b.comment);
  pf.output("upper", upper);
}

export function values(): void {
  const a = firewall("a", {
    displayName: `é "q" \\ \${x} {y} 😀`,
    serial: 9007199254740993n,
    ratio: 1.5,
    enabled: false,
    labels: { camelKey: "1", snake_key: "2" },
  });
  const same = <T>(value: T): T => value;
  pf.output("name", a.displayName.apply(same));
  pf.output("serial", a.serial.apply(same));
  pf.output("ratio", a.ratio.apply(same));
  pf.output("enabled", a.enabled.apply(same));
  pf.output("labels", a.labels.apply(same));
  pf.output("text", pf.format`${a.serial} ${a.ratio} ${a.enabled}`);
  pf.output("joined", pf.join(", ", ["at", a.address]));
}

export function secrets(): void {
  const a = firewall("a", { accessToken: "token-5ecret", comment: pf.secret("comment-5ecret") });
  const length = a.comment.or("").apply((comment) => comment.length);
  pf.output("token", a.accessToken);
  pf.output("formatted", pf.format`is ${a.comment}`);
  pf.output("length", length);
  pf.output("opened", pf.unsecret(length));
  pf.output("plain", a.displayName);
}

export function config(): void {
  pf.output("size", pf.config.requireInteger("size") + 1);
  pf.output("port", pf.config.requireObject<{ web: [number, number] }>("ports").web[1]);
  pf.output("fallback", pf.config.get("absent") ?? "none");
  pf.output("token", pf.config.requireSecret("token"));
  pf.output("env", pf.env("PROBE_ENV"));
  pf.output("project", pf.project());
  pf.output("stack", pf.stack());
}

export function nested(): void {
  const a = firewall("a", {
    primary: { hostName: "h", port: 80 },
    rules: [
      { port: 22, cidrBlocks: ["10.0.0.0/8"] },
      { port: 53, protocol: net.Protocol.Udp },
    ],
    labels: { tier: "web" },
  });
  const b = firewall("b", { primary: a.primary, rules: [a.rules[1], { port: a.primary.port }] });
  const viaApply = a.primary.apply((primary) => `${primary?.hostName}:${primary?.port}`);
  pf.output("host", b.primary.hostName);
  pf.output("cidr", a.rules[0].cidrBlocks[0]);
  pf.output("tier", a.labels.tier);
  pf.output("rules", b.rules);
  pf.output("viaApply", viaApply);
}

export function optional(): void {
  const a = firewall("a", { primary: { hostName: "h", port: 80 } });
  const b = firewall("b", { comment: a.comment, labels: { kept: a.displayName, dropped: a.comment } });
  const seen = a.comment.apply((comment) => (comment === undefined ? "absent" : "present"));
  pf.output("comment", b.comment.or("none"));
  pf.output("note", a.primary.note.or("no note"));
  pf.output("labels", b.labels);
  pf.output("seen", seen);
}

export function json(): void {
  const a = firewall("a");
  const statement = { Resource: [a.address, pf.format`${a.address}/*`], Port: 443, Allow: true, Note: null };
  const b = firewall("b", { policy: pf.json({ Version: "1", Statement: [statement] }) });
  pf.output("policy", b.policy);
}

export function assets(): void {
  const a = firewall("a", {
    attachment: new pf.StringAsset("hello"),
    bundle: new pf.AssetArchive({
      "a.txt": new pf.StringAsset("A"),
      "b.txt": new pf.FileAsset("pentaform.toml"),
    }),
  });
  pf.output("attachment", a.attachment);
  pf.output("bundle", a.bundle);
}

export function stackReference(): void {
  const other = new pf.StackReference("other");
  pf.output("known", other.output<string>("known"));
  pf.output("missing", other.output<string>("missing").or("none"));
}

export function logging(): void {
  const a = firewall("a");
  pf.log.info("plain note");
  pf.log.warning(pf.format`at ${a.address}`);
}
