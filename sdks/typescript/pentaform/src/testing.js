/** @import * as Api from "../testing.js" */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { Connection } from "./connection.js";
import { describe } from "./failure.js";
import { decode, encode } from "./wire.js";

/**
 * @typedef {{ request: number, kind: keyof Api.Mocks, token: string, name: string, id: string, inputs: unknown }} Query
 * @typedef {Omit<Api.RunResource, "type"> & { token: string }} Reported
 * @typedef {{ resources: Reported[], outputs: unknown, secretOutputs: string[], errors: string[] }} Report
 */

/**
 * There is one session at a time.
 *
 * @type {Promise<unknown>}
 */
let lastRun = Promise.resolve();

/** @type {typeof Api.run} */
export function run(program, mocks = {}, config = {}) {
  const result = lastRun.then(() => runNow(program, mocks, config));
  lastRun = result.catch(() => {});
  return result;
}

/**
 * @param {() => unknown} program
 * @param {Api.Mocks} mocks
 * @param {Api.Values} config
 */
async function runNow(program, mocks, config) {
  const { address, errors } = await startEngine(config);
  const engine = new Connection(address, async (_, work) => work());
  engine.on("mock", async (/** @type {Query} */ query) => {
    const answer = await ask(mocks, query).catch((thrown) => ({ error: describe(thrown) }));
    engine.sendNow({ type: "mocked", request: query.request, ...answer });
  });
  /** @type {Report | undefined} */
  const report = await new Promise((resolve) => {
    void engine.on("report", resolve).on("closed", resolve).run(program);
  });
  engine.close();
  const printed = await errors;
  if (report === undefined) throw new Error(`the engine stopped without a report\n${printed}`);
  if (report.errors.length > 0) throw new Error(report.errors.join("\n"));
  return summary(report);
}

/** @param {Api.Values} config */
async function startEngine(config) {
  const settings = Object.entries(config)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `--config=${key}=${typeof value === "object" ? JSON.stringify(value) : value}`);
  const binary = process.env.PENTAFORM_BIN || "pentaform";
  const child = spawn(binary, ["mock", ...settings], { stdio: ["ignore", "pipe", "pipe"] });
  await once(child, "spawn").catch((cause) => {
    throw new Error(`cannot start ${binary}; put pentaform on PATH, or its path in PENTAFORM_BIN`, { cause });
  });
  const errors = text(child.stderr);
  for await (const address of createInterface(child.stdout)) return { address, errors };
  throw new Error(`the engine did not start\n${await errors}`);
}

/** @param {unknown} wire */
const values = (wire) => /** @type {Api.Values} */ (decode(wire) ?? {});

/**
 * @param {Api.Mocks} mocks
 * @param {Query} query
 */
async function ask(mocks, { kind, token, name, id, inputs }) {
  const call = { type: token, inputs: values(inputs) };
  if (kind === "function") return { outputs: encode(await mocks.function?.(call), "the mock's result") };
  if (kind === "lookup")
    return { outputs: encode(await mocks.lookup?.({ ...call, id }), "the mock's outputs") };
  const { id: madeId, outputs, ...others } = (await mocks.resource?.({ ...call, name })) ?? {};
  if (Object.keys(others).length > 0) throw new TypeError("a resource's mock returns { id, outputs }");
  return { id: madeId, outputs: encode(outputs, "the mock's outputs") };
}

/**
 * @param {Report} report
 * @returns {Api.Run}
 */
function summary(report) {
  const resources = report.resources.map(({ token, inputs, outputs, ...rest }) => ({
    ...rest,
    type: token,
    inputs: values(inputs),
    outputs: values(outputs),
  }));
  return {
    resources,
    outputs: values(report.outputs),
    secretOutputs: report.secretOutputs,
    resource(name) {
      const [first, ...others] = resources.filter((resource) => resource.name === name);
      if (first !== undefined && others.length === 0) return first;
      throw new Error(`${first ? "several resources are" : "no resource is"} named ${JSON.stringify(name)}`);
    },
  };
}
