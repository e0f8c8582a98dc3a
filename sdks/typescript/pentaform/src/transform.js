/** @import * as Api from "../index.js" */

import { literal } from "./output.js";
import { plainObject } from "./wire.js";

/**
 * Each resource's own transforms and then its ancestors', nearest first.
 *
 * @type {WeakMap<object, Api.Transform[]>}
 */
const chains = new WeakMap();

/**
 * Records the transforms that hold for `resource` and its descendants, and gives them.
 *
 * @param {object} resource
 * @param {Api.ComponentOptions} options
 */
export function inheritTransforms(resource, { transforms = [], parent }) {
  if (!Array.isArray(transforms) || transforms.some((transform) => typeof transform !== "function")) {
    throw new TypeError("options.transforms must be an array of functions");
  }
  const chain = [...transforms, ...(chains.get(Object(parent)) ?? [])];
  if (chain.length > 0) chains.set(resource, chain);
  return chain;
}

/**
 * A resource's args and options once its transforms have edited them. The caller's own are untouched.
 *
 * @param {object} resource
 * @param {{ type: string, name: string, args: unknown, options: unknown }} declared
 */
export function transformed(resource, { type, name, args, options }) {
  /** @type {Api.ResourceOptions} */
  const given = plainObject(options, "options");
  const chain = inheritTransforms(resource, given);
  if (chain.length === 0) return { args, options };

  const inputs = new Map(Object.entries(plainObject(args, "args")));
  /** @type {Api.Draft} */
  const draft = {
    type,
    name,
    options: { ...given },
    get: (property) =>
      /** @type {never} */ (inputs.get(property) === undefined ? undefined : literal(inputs.get(property))),
    set: (property, value) => void inputs.set(property, value),
  };
  Object.freeze(draft);
  for (const transform of chain) {
    if (Object(transform(draft)) instanceof Promise) throw new TypeError("a transform cannot be async");
    if (draft.options.parent !== given.parent || draft.options.transforms !== given.transforms) {
      throw new TypeError("a transform cannot change the options parent and transforms");
    }
  }
  return { args: Object.fromEntries(inputs), options: draft.options };
}
