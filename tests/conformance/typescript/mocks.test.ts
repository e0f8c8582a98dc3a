import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "pentaform/testing";
import { wrongProperty } from "./failures.ts";
import { functions, get } from "./resources.ts";
import { unknowns } from "./values.ts";

const resource = ({ name }: { name: string }) =>
  name === "a" ? { outputs: { address: "10.0.0.1" } } : undefined;

test("a mock answers a function", async () => {
  const { outputs } = await run(functions, { resource, function: () => ({ zoneNames: ["mock-a"] }) });
  assert.deepEqual(outputs, { plain: "mock-a", region: "10.0.0.1" });
});

test("a mock's outputs reach other resources", async () => {
  const result = await run(unknowns, { resource });
  assert.deepEqual(result.resource("b").inputs, { displayName: "b", comment: "at 10.0.0.1" });
  assert.equal(result.outputs.id, "a-id");
  assert.equal(result.outputs.upper, "10.0.0.1");
});

test("a mock answers a look-up with outputs", async () => {
  const { outputs } = await run(get, { lookup: ({ id }) => ({ address: `of ${id}` }) });
  assert.deepEqual(outputs, { id: "fw-123", comment: "of fw-123" });
});

test("a wrong property fails the run", async () => {
  await assert.rejects(run(wrongProperty), /cidrBlocks/);
});
