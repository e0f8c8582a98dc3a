/** @import * as Api from "../index.js" */

import { caller } from "./location.js";
import { session } from "./session.js";
import { decode, encode, kindOf, text, toWire } from "./wire.js";

const MARKER = "<pentaform.Output: use format or json>";
const NO_TEXT = "an output cannot be turned into text; use pf.format`...`, or pf.json for JSON";
const NO_PARTS = "an output cannot be spread or iterated, as its value is not known yet; use apply";

/**
 * What a handle knows of its node. `read` turns what the engine sends into a callback's argument.
 *
 * @typedef {{ node: number, read: (wire: unknown) => unknown }} Handle
 */

/** @type {WeakMap<object, Handle>} */
const handles = new WeakMap();

/** @param {unknown} wire */
export const readValue = (wire) => decode(wire) ?? undefined;

/** @param {unknown} wire */
const readAll = (wire) => (Array.isArray(wire) ? wire.map(readValue) : readValue(wire));

/** @param {object} output */
function handleOf(output) {
  const handle = handles.get(output);
  // A literal's `__proto__: output` makes an object that merely inherits from one.
  if (handle === undefined)
    throw new TypeError('expected an output; for a key of that name, write ["__proto__"]');
  return handle;
}

export class Output {
  /** @param {(value: unknown) => unknown} callback */
  apply(callback) {
    if (typeof callback !== "function")
      throw new TypeError(`apply takes a function, not ${kindOf(callback)}`);
    const { read } = handleOf(this);
    const node = session().node({ op: "apply", of: this[toWire](), at: caller() });
    session().callbacks.set(node, (wire) => callback(read(wire)));
    return outputOf(node);
  }

  /** @param {unknown} fallback */
  or(fallback) {
    return newOutput({ op: "or", of: this[toWire](), default: encode(fallback, "the fallback") });
  }

  /** @param {string | number} key */
  get(key) {
    const checked = Number.isSafeInteger(key) ? key : text(key, "a key that is no index");
    return newOutput({ op: "get", of: this[toWire](), key: checked, at: caller() });
  }

  /** @returns {never} */
  toString() {
    throw new TypeError(NO_TEXT);
  }

  toJSON() {
    return this.toString();
  }

  [Symbol.toPrimitive]() {
    return this.toString();
  }

  [Symbol.iterator]() {
    throw new TypeError(NO_PARTS);
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return MARKER;
  }

  [toWire]() {
    return { node: handleOf(this).node };
  }
}

/** With a `then`, `await` would take an output for a promise. */
const NOT_PARTS = new Set(["apply", "or", "get", "toString", "toJSON", "then"]);

/** @type {ProxyHandler<Output>} */
const PARTS = {
  get(target, key, /** @type {Output} */ output) {
    if (typeof key === "symbol" || NOT_PARTS.has(key)) return Reflect.get(target, key);
    return output.get(/^(0|[1-9]\d{0,14})$/.test(key) ? Number(key) : key);
  },
  ownKeys() {
    throw new TypeError(NO_PARTS);
  },
  set: () => false,
};

/**
 * Handles are untyped inside; the declarations give each its type.
 *
 * @template [T=never]
 * @param {number} node
 * @param {Handle["read"]} read
 * @returns {T}
 */
export function outputOf(node, read = readValue) {
  const output = new Proxy(new Output(), PARTS);
  handles.set(output, { node, read });
  return /** @type {T} */ (output);
}

/**
 * Sends a node and gives its output.
 *
 * @template [T=never]
 * @param {object} fields
 * @param {Handle["read"]} [read]
 * @returns {T}
 */
export function newOutput(fields, read) {
  return outputOf(session().node(fields), read);
}

/**
 * Gives `owner` a property whose node is sent only if it is used.
 *
 * @param {object} owner
 * @param {string} name
 * @param {() => unknown} make
 */
export function defineOutput(owner, name, make) {
  /** @type {unknown} */
  let output;
  Object.defineProperty(owner, name, { enumerable: true, get: () => (output ??= make()) });
}

/**
 * @param {string} op
 * @returns {typeof Api.literal}
 */
const wrapper = (op) => (value) =>
  newOutput({ op, of: encode(value, "the value") }, handles.get(Object(value))?.read);

export const literal = wrapper("value");
export const secret = wrapper("secret");
export const unsecret = wrapper("unsecret");

/** @type {typeof Api.all} */
export function all(inputs, ...extra) {
  if (typeof inputs !== "object" || extra.length > 0)
    throw new TypeError("all takes one array or object: all([a, b])");
  if (!Array.isArray(inputs)) return literal(inputs);
  return newOutput({ op: "all", of: encode(inputs, "the inputs") }, readAll);
}

/** @type {typeof Api.format} */
export function format(pieces, ...values) {
  if (!Array.isArray(pieces)) throw new TypeError("format is a template tag; write pf.format`...`");
  const parts = pieces.flatMap((piece, index) => (index === 0 ? [piece] : [values[index - 1], piece]));
  const of = parts.filter((part) => part !== "").map((part) => encode(part, "a part of the text"));
  return newOutput({ op: "concat", of, at: caller() });
}

/** @type {typeof Api.join} */
export function join(separator, items) {
  return newOutput({ op: "join", of: encode(items, "the list"), separator, at: caller() });
}

/** @type {typeof Api.pick} */
export function pick(key, table) {
  if (key === undefined || !Object.hasOwn(table, key))
    throw new RangeError(`expected one of ${Object.keys(table).join(", ")}, not ${JSON.stringify(key)}`);
  return /** @type {never} */ (table[key]);
}

/** @type {typeof Api.json} */
export function json(value) {
  return newOutput({ op: "json", of: encode(value, "the value"), at: caller() });
}

/** @type {typeof Api.untyped} */
export function untyped(value) {
  return /** @type {never} */ (value);
}
