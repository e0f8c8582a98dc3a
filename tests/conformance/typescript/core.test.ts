// What is particular to JavaScript, with the real engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import * as probe from "@pentaform/probe";
import { Firewall } from "@pentaform/probe/net";
import * as pf from "pentaform";
import { run } from "pentaform/testing";
import { firewall } from "./firewall.ts";

/** Fails to compile unless `output` is of exactly `Expected`. */
const typed =
  <Expected>() =>
  <Actual>(
    output: pf.OutputMethods<Actual> & ([Actual, Expected] extends [Expected, Actual] ? unknown : never),
  ): unknown =>
    output;

/** The value of what `program` returns. */
async function resolved(program: () => unknown, config = {}): Promise<unknown> {
  return (await run(() => pf.output("value", program()), {}, config)).outputs.value;
}

test("a lazy module is the one that is imported alone", () => {
  assert.equal(probe.net.Firewall, Firewall);
  assert.ok(Object.keys(probe.net).includes("getZones"));
});

test("parts of an output have their own types", async () => {
  const value = await resolved(() => {
    const a = firewall("a", { rules: [{ port: 1 }], labels: { k: "v" } });
    const widened: pf.Output<unknown> = a.rules;
    const optionalInside = pf.literal({ name: a.displayName, comment: a.comment });
    return [
      typed<pf.Integer | undefined>()(a.rules[0].port),
      typed<string>()(a.labels.k.or("none")),
      typed<unknown>()(widened.get(0).get("port")),
      typed<string>()(optionalInside.get("name")),
      typed<{ names: string[] }>()(a.id.apply(async () => ({ names: [a.displayName] }))),
      typed<string>()(pf.literal(a).urn.apply((urn): string => typeof urn)),
      typed<boolean>()(pf.all([a.comment, 1]).apply(([comment]) => comment === undefined)),
      typed<string>()(pf.all({ id: a.id }).id),
    ];
  });
  assert.deepEqual(value, [1, "v", 1, "a", { names: ["a"] }, "string", true, "a-id"]);
});

test("what a callback gets or makes is an input", async () => {
  const result = await run(() => {
    const a = firewall("a", { rules: [{ port: 1 }] });
    firewall("b", { rules: a.rules.apply((rules) => rules?.filter((rule) => rule.protocol === "tcp")) });
    firewall("c", { rules: a.id.apply((id) => [id].map(() => ({ port: 2, protocol: "udp" }))) });
    firewall("d", { rules: a.id.apply((): probe.net.RuleArgs[] => [{ port: a.rules[0].port }]) });
  });
  const rules = ["b", "c", "d"].map((name) => result.resource(name).inputs.rules);
  const [tcp, udp] = [[{ port: 1, protocol: "tcp" }], [{ port: 2, protocol: "udp" }]];
  assert.deepEqual(rules, [tcp, udp, tcp]);
});

test("awkward keys stay data", async () => {
  const keys = ["__proto__", "then", "apply", "constructor", "0", "a\u2028b"];
  const labels = Object.fromEntries(keys.map((key) => [key, key]));
  const value = await resolved(() => {
    const output = firewall("a", { labels }).labels;
    return [output.apply((read) => read), keys.map((key) => output.get(key)), output["0"]];
  });
  assert.deepEqual(value, [labels, keys, "0"]);
});

test("awaiting an output or a resource gives it back", async () => {
  await run(async () => {
    const a = firewall("a");
    assert.ok((await a) === a && (await a.labels) === a.labels);
  });
});

test("an output is never text, JSON or a collection", async () => {
  await run(() => {
    const { primary, zones } = firewall("a");
    assert.throws(() => `${primary}`, /pf\.format/);
    assert.throws(() => JSON.stringify({ primary }), /pf\.json/);
    assert.throws(() => ({ ...primary }), /use apply/);
    assert.throws(() => Array.from(pf.untyped<string[]>(zones)), /use apply/);
    assert.equal(inspect(primary), "<pentaform.Output: use format or json>");
  });
});

test("integers are exact or refused", async () => {
  const serial = (value: pf.Integer) =>
    resolved(() => firewall("a", { serial: value }).serial.apply((it) => it));
  assert.equal(await serial(-(2n ** 63n)), -(2n ** 63n));
  assert.equal(await serial(7n), 7);
  await assert.rejects(serial(2 ** 53), /serial/);
  await assert.rejects(serial(2n ** 63n), /args\.serial does not fit in 64 bits/);
  assert.equal(await resolved(() => firewall("a", { ratio: 2 ** 60 }).ratio), 2 ** 60);
});

test("what is not data is refused", async () => {
  const cycle: unknown[] = [];
  cycle.push(cycle);
  const cases: [unknown, RegExp][] = [
    [Number.NaN, /args\.labels is NaN/],
    [new Map(), /not an instance of Map/],
    [Promise.resolve({}), /await it first/],
    [{ k: () => 1 }, /args\.labels\.k is a function/],
    [{ k: "\ud800" }, /surrogate/],
    [cycle, /holds itself/],
  ];
  for (const [labels, error] of cases) {
    await assert.rejects(
      run(() => firewall("a", { labels: pf.untyped(labels) })),
      error,
    );
  }
});

test("a wrong option or id is refused", async () => {
  await assert.rejects(
    run(() => firewall("a", {}, pf.untyped({ protcet: true }))),
    /has no "protcet"/,
  );
  await assert.rejects(
    run(() => firewall("a", {}, { parent: pf.untyped("b") })),
    /must be a resource/,
  );
  await assert.rejects(
    run(() => Firewall.get("a", pf.untyped(undefined))),
    /id to look up/,
  );
});

test("settings are parsed strictly", async () => {
  const config = { size: 3, on: false, list: "[9007199254740993]", blank: "", wide: "9007199254740993" };
  const { get, getBoolean, getInteger, getNumber, getObject } = pf.config;
  const read = () => [getNumber("size"), getBoolean("on"), getObject("list"), get("constructor") ?? "unset"];
  assert.deepEqual(await resolved(read, config), [3, false, [9007199254740993n], "unset"]);
  await assert.rejects(
    resolved(() => getNumber("blank"), config),
    /must be a number/,
  );
  await assert.rejects(
    resolved(() => getInteger("wide"), config),
    /must be a whole number/,
  );
  await assert.rejects(
    resolved(() => pf.config.require("absent")),
    /"absent" is not set/,
  );
});

test("transforms run nearest first", async () => {
  const append = (text: string): pf.Transform[] => [
    (draft) => draft.set("comment", pf.format`${draft.get<string>("comment") ?? ""}${text}`),
  ];
  const value = await resolved(() => {
    const parent = new pf.Component("shop:net:Group", "group", { transforms: append("outer") });
    return firewall("a", {}, { parent, transforms: append("inner ") }).comment;
  });
  assert.equal(value, "inner outer");
});

test("runs that overlap take turns", async () => {
  assert.deepEqual(await Promise.all(["a", "b"].map((name) => resolved(() => firewall(name).id))), [
    "a-id",
    "b-id",
  ]);
});
