// Options in their wire form. Node does not check types, so a misspelt `protect` is caught here.

/** @import * as Api from "../index.js" */

import { kindOf, plainObject, text } from "./wire.js";

/** @typedef {(value: unknown, place: string) => unknown} Encoder */

/**
 * The node of each declared resource.
 *
 * @type {WeakMap<object, number>}
 */
export const resourceNodes = new WeakMap();

/** @type {Encoder} */
export function resourceNode(value, place) {
  const node = resourceNodes.get(Object(value));
  if (node === undefined) throw new TypeError(`${place} must be a resource, not ${kindOf(value)}`);
  return node;
}

/** @type {Encoder} */
function flag(value, place) {
  if (typeof value !== "boolean") throw new TypeError(`${place} must be true or false, not ${kindOf(value)}`);
  return value;
}

/** @type {Encoder} */
function seconds(value, place) {
  if (!Number.isFinite(value) || Number(value) <= 0) {
    throw new TypeError(`${place} must be a number of seconds above 0`);
  }
  return value;
}

/** @type {(item: Encoder) => Encoder} */
const listOf = (item) => (value, place) => {
  if (!Array.isArray(value)) throw new TypeError(`${place} must be an array, not ${kindOf(value)}`);
  return Array.from(value, (element, index) => item(element, `${place}[${index}]`));
};

/** @type {(fields: Record<string, Encoder>) => Encoder} */
const recordOf = (fields) => (value, place) => {
  const given = Object.entries(plainObject(value, place)).filter(([, field]) => field !== undefined);
  return Object.fromEntries(
    given.map(([key, field]) => {
      const encoder = Object.hasOwn(fields, key) && fields[key];
      if (!encoder)
        throw new TypeError(`${place} has no "${key}"; there are ${Object.keys(fields).join(", ")}`);
      return [key, encoder(field, `${place}.${key}`)];
    }),
  );
};

/** @type {Record<keyof Api.InvokeOptions, Encoder>} */
const INVOKE = { parent: resourceNode, provider: resourceNode, dependsOn: listOf(resourceNode) };

/** @type {Record<keyof Api.Alias, Encoder>} */
const ALIAS = { name: text, type: text, parent: resourceNode, noParent: flag, urn: text };

/** @type {Record<keyof Api.Timeouts, Encoder>} */
const TIMEOUTS = { create: seconds, update: seconds, delete: seconds };

/** @type {Record<keyof Api.ComponentOptions, Encoder>} */
const COMPONENT = {
  ...INVOKE,
  protect: flag,
  aliases: listOf(recordOf(ALIAS)),
  providers: listOf(resourceNode),
  // They are applied here, and never sent.
  transforms: () => undefined,
};

/** @type {Record<keyof Api.ResourceOptions, Encoder>} */
const RESOURCE = {
  ...COMPONENT,
  createBeforeDelete: flag,
  retainOnDelete: flag,
  deletedWith: resourceNode,
  import: text,
  ignoreChanges: listOf(text),
  replaceOnChanges: listOf(text),
  additionalSecretOutputs: listOf(text),
  timeouts: recordOf(TIMEOUTS),
};

export const encodeInvokeOptions = recordOf(INVOKE);
export const encodeComponentOptions = recordOf(COMPONENT);
export const encodeResourceOptions = recordOf(RESOURCE);
