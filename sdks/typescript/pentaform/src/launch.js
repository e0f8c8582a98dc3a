// Runs a program for the engine: `node launch.js index.ts`.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Connection } from "./connection.js";
import { describe, ProgramError } from "./failure.js";
import { finish } from "./finish.js";
import { Output } from "./output.js";

/** @param {string} entry */
async function run(entry) {
  if (!process.features.typescript) {
    throw new ProgramError(
      `Node ${process.versions.node} (${process.execPath}) does not run TypeScript; install Node.js 22.19 or later`,
    );
  }
  const engine = new Connection(process.env.PENTAFORM_ENGINE ?? "", finish);
  process.on("uncaughtException", (error) => engine.fail(error));
  process.on("unhandledRejection", (reason) => engine.fail(reason));
  engine.on("failed", () => process.exit(1));
  engine.on("exit", () => process.exit(0));
  engine.on("closed", () => process.exit(1));
  await engine.run(async () => warnOfExports(engine, await import(pathToFileURL(resolve(entry)).href)));
}

/**
 * In Pulumi, these would be the stack's outputs.
 *
 * @param {Connection} engine
 * @param {object} exported
 */
function warnOfExports(engine, exported) {
  for (const [name, value] of Object.entries(exported)) {
    if (value instanceof Output && !engine.stackOutputs.has(name)) {
      const message = `exporting ${name} does not make it a stack output; call pf.output("${name}", ${name})`;
      engine.send({ type: "log", level: "warning", message });
    }
  }
}

run(process.argv[2] ?? "index.ts").catch((error) => {
  console.error(describe(error));
  process.exit(1);
});
