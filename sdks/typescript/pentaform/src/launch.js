// Runs a program for the engine: `node launch.js index.ts`.

import { once } from "node:events";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describe } from "./location.js";
import { Session } from "./session.js";

const PATIENCE_MS = 10_000;

/**
 * Runs the user's code until Node has nothing left to do, and gives its result. Waiting only for
 * the result would let the engine delete what a forgotten `await` has not declared yet.
 *
 * @param {string} subject
 * @param {() => unknown} work
 */
async function finish(subject, work) {
  const idle = once(process, "beforeExit");
  const stuck = idle.then(() => {
    throw new Error(`${subject} awaits a promise that never settles`);
  });
  const result = await Promise.race([work(), stuck]);
  const reminder = setTimeout(() => {
    console.error(`${subject} has returned, but a timer, server or other work keeps it from finishing`);
  }, PATIENCE_MS).unref();
  await idle;
  clearTimeout(reminder);
  if (Number(process.exitCode ?? 0) !== 0) {
    throw new Error(`${subject} set the exit code ${process.exitCode}`);
  }
  return result;
}

/** @param {string} entry */
async function run(entry) {
  if (!process.features.typescript) {
    throw new Error(`Node ${process.versions.node} does not run TypeScript here; use Node 22.18 or later`);
  }
  const engine = new Session(process.env.PENTAFORM_ENGINE ?? "", finish);
  process.on("uncaughtException", (error) => engine.fail(error));
  process.on("unhandledRejection", (reason) => engine.fail(reason));
  engine.on("failed", () => process.exit(1));
  engine.on("exit", () => process.exit(0));
  engine.on("closed", () => process.exit(1));
  await engine.run(() => import(pathToFileURL(resolve(entry)).href));
}

run(process.argv[2] ?? "index.ts").catch((error) => {
  console.error(describe(error));
  process.exit(1);
});
