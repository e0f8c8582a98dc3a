// What the user is told of something that was thrown.

import { existsSync } from "node:fs";
import { basename } from "node:path";
import { inspect } from "node:util";
import { CORE, pathOf } from "./location.js";

/** A failure of the program as a whole, which has no place in it to show. */
export class ProgramError extends Error {}

const ERASABLE = `Node runs TypeScript by removing its types, so it takes no syntax that makes code. In place of
  enum Size { Small = "s" }             write  const Size = { Small: "s" } as const
  constructor(readonly name: string)    declare the field, and write this.name = name
  namespace Sizes { ... }               write a module
  import fs = require("node:fs")        write  import fs from "node:fs"`;

/**
 * What was thrown, with its causes and the user's part of each stack trace.
 *
 * @param {unknown} thrown
 */
export function describe(thrown) {
  if (typeof thrown === "string") return thrown;
  if (thrown instanceof ProgramError) return thrown.message;
  const advice = thrown instanceof Error ? adviceOn(thrown) : undefined;
  const text = withoutOurFrames(advice ? Object(thrown).stack : inspect(thrown));
  return advice ? `${text}\n${advice}` : text;
}

/** @param {string} trace */
function withoutOurFrames(trace) {
  /** @param {string} line */
  const isOurs = (line) =>
    /^\s+at /.test(line) && (line.includes(CORE) || /[( ]node:|\(index \d+\)/.test(line));
  // An error's properties are shown in braces that open on the last line of its trace.
  const kept = trace
    .split("\n")
    .map((line) => (isOurs(line) ? (line.endsWith(" {") ? " {" : "") : `\n${line}`));
  return kept
    .join("")
    .replace(/file:\/\/\/[^\s:]+/g, readable)
    .trim();
}

/** @param {string} url */
function readable(url) {
  try {
    return pathOf(url);
  } catch {
    return url;
  }
}

/**
 * What to do about code that a compiler or bundler would take, and Node does not.
 *
 * @param {Error & { code?: unknown, url?: string }} error
 */
function adviceOn({ code, message, url }) {
  switch (code) {
    case "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX":
      return ERASABLE;
    case "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING":
      return "A package has to hold JavaScript. Pack it with its build, or add its checkout with `pentaform add library:PATH`.";
    case "ERR_UNSUPPORTED_DIR_IMPORT":
    case "ERR_MODULE_NOT_FOUND":
      return url === undefined ? adviceOnPackage(message) : adviceOnFile(pathOf(url));
  }
  const name = /does not provide an export named '(.*)'/.exec(message)?.[1];
  return name && `If ${name} is a type, import it with \`import type { ${name} }\`.`;
}

/** @param {string} path */
function adviceOnFile(path) {
  const stem = path.replace(/(\.js|\/)$/, "");
  const ending = [".ts", "/index.ts"].find((ending) => existsSync(stem + ending));
  if (ending) return `Node needs the file's whole name: end the import with "${basename(stem)}${ending}".`;
  if (path.includes("/node_modules/@pentaform/")) {
    return "That SDK has no such module. Check its name, and the package's `only` in pentaform.toml.";
  }
  return undefined;
}

/** @param {string} message */
function adviceOnPackage(message) {
  const name = /^Cannot find package '(.*?)'/.exec(message)?.[1];
  if (name === undefined) return undefined;
  return name.startsWith("@pentaform/")
    ? "The project has no such package. Add it with `pentaform add`."
    : `Run \`pentaform install\` if package.json lists ${name}, and otherwise add it with npm.`;
}
