import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "pentaform/testing";
import { shop } from "./site.ts";

test("the page is private", async () => {
  const result = await run(shop, { resource: ({ name }) => ({ id: `my-${name}` }) }, { title: "Shop" });
  assert.equal(result.resource("page").id, "my-page");
  assert.equal(result.resource("page").inputs.mode, "0600");
});
