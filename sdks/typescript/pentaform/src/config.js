/** @import { config as Api } from "../index.js" */

import { newOutput } from "./output.js";
import { session } from "./session.js";
import { text } from "./wire.js";

const INTEGER = /^[+-]?\d+$/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** @param {string} key */
const isSecret = (key) => session().hello.secretConfig.includes(key);

/** @param {string} key */
const isSet = (key) => isSecret(text(key, "a setting's name")) || Object.hasOwn(session().hello.config, key);

/**
 * @template T
 * @param {string} key
 * @param {string} expected
 * @param {(setting: string) => T | undefined} parse
 */
function parsed(key, expected, parse) {
  const setting = require(key);
  const value = parse(setting);
  if (value === undefined)
    throw new Error(`the setting "${key}" must be ${expected}, not ${JSON.stringify(setting)}`);
  return value;
}

/** @type {typeof Api.require} */
export function require(key) {
  if (!isSet(key))
    throw new Error(`the setting "${key}" is not set; add it to pentaform.${session().hello.stack}.toml`);
  if (isSecret(key))
    throw new Error(`the setting "${key}" is secret; read it with getSecret or requireSecret`);
  return String(session().hello.config[key]);
}

/** @type {typeof Api.requireInteger} */
export function requireInteger(key) {
  return parsed(key, "a whole number within ±(2^53 − 1)", (setting) =>
    INTEGER.test(setting) && Number.isSafeInteger(Number(setting)) ? Number(setting) : undefined,
  );
}

/** @type {typeof Api.requireNumber} */
export function requireNumber(key) {
  if (INTEGER.test(require(key))) return requireInteger(key);
  return parsed(key, "a number", (setting) =>
    NUMBER.test(setting) && Number.isFinite(Number(setting)) ? Number(setting) : undefined,
  );
}

/** @type {typeof Api.requireBoolean} */
export function requireBoolean(key) {
  return parsed(key, "true or false", (setting) =>
    /^(true|false)$/.test(setting) ? setting === "true" : undefined,
  );
}

/** @type {typeof Api.requireObject} */
export function requireObject(key) {
  /** @type {(key: string, value: unknown, context?: { source?: string }) => unknown} */
  const keepWide = (_, value, { source = "" } = {}) =>
    INTEGER.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value;
  return parsed(key, "a list or a table", (setting) => {
    try {
      return /^\s*[[{]/.test(setting) ? JSON.parse(setting, keepWide) : undefined;
    } catch {
      return undefined;
    }
  });
}

/** @type {typeof Api.getSecret} */
export function getSecret(key) {
  const node = session().node({ op: "config", key: text(key, "a setting's name") });
  return newOutput({ op: "secret", of: { node } });
}

/** @type {typeof Api.requireSecret} */
export function requireSecret(key) {
  if (!isSet(key)) {
    const advice = `seal it in pentaform.${session().hello.stack}.toml with \`pentaform config set --secret\``;
    throw new Error(`the setting "${key}" is not set; ${advice}`);
  }
  return /** @type {never} */ (getSecret(key));
}

/** @type {<T>(read: (key: string) => T) => (key: string) => T | undefined} */
const optional = (read) => (key) => (isSet(key) ? read(key) : undefined);

export const get = optional(require);
export const getInteger = optional(requireInteger);
export const getNumber = optional(requireNumber);
export const getBoolean = optional(requireBoolean);
export const getObject = optional(requireObject);
