import { Firewall } from "@pentaform/probe/net";
import * as pf from "pentaform";
import { firewall } from "./firewall.ts";

export function absentRequired(): void {
  firewall("b", { displayName: firewall("a").comment });
}

export function failingCallback(): void {
  const comment = firewall("a").address.apply((): string => {
    throw new Error("callback broke");
  });
  firewall("b", { comment });
}

export function throws(): void {
  firewall("a");
  throw new Error("program broke");
}

export function exitsEarly(): void {
  firewall("a");
  process.exit(0);
}

export function wrongProperty(): void {
  firewall("a");
  new Firewall("b", { displayName: "b", rules: [{ port: 22, cidrBlocks: pf.untyped(7) }] }); // reported here
}

export function missingProperty(): void {
  firewall("a");
  new Firewall("b", { displayName: "b", primary: pf.untyped({ port: 80 }) }); // reported here
}

export function outputAsText(): void {
  firewall("b", { comment: `at ${firewall("a").address}` });
}
