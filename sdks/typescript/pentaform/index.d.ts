/**
 * The core of Pentaform's TypeScript SDKs. A program describes resources; the engine resolves them.
 *
 * @module
 */

/// <reference path="./types/globals.d.ts" />

export * from "./types/asset.js";
export * as config from "./types/config.js";
export * as log from "./types/log.js";
export * from "./types/output.js";
export * from "./types/resource.js";
export * from "./types/stack.js";
