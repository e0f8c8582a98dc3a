// Tells the user's code from ours in stack traces.

import { fileURLToPath } from "node:url";
import { inspect } from "node:util";

const CORE = new URL(".", import.meta.url).href;

/** The innermost place in the user's code. A generated SDK has no frames of its own. */
export function caller() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  /** @type {{ stack?: NodeJS.CallSite[] }} */
  const trace = {};
  Error.prepareStackTrace = (_, sites) => sites;
  Error.stackTraceLimit = 10;
  Error.captureStackTrace(trace, caller);
  const sites = trace.stack ?? [];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  for (const site of sites) {
    const file = site.getFileName();
    if (file && !file.startsWith(CORE) && !file.startsWith("node:")) {
      return { file: file.startsWith("file:") ? fileURLToPath(file) : file, line: site.getLineNumber() ?? 0 };
    }
  }
  return { file: "unknown", line: 0 };
}

/**
 * What was thrown, with its causes and the user's part of each stack trace.
 *
 * @param {unknown} thrown
 */
export function describe(thrown) {
  if (typeof thrown === "string") return thrown;
  /** @param {string} line */
  const isOurs = (line) => /^\s+at /.test(line) && (line.includes(CORE) || /[( ]node:/.test(line));
  // An error's properties are shown in braces that open on the last line of its trace.
  const kept = inspect(thrown)
    .split("\n")
    .map((line) => (isOurs(line) ? (line.endsWith(" {") ? " {" : "") : `\n${line}`));
  return kept.join("").trim();
}
