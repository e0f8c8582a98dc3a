/** @import * as Base from "../base.js" */

import { defineOutput, newOutput } from "./output.js";

export { outputForm, plainForm } from "./invoke.js";
export { CustomResource, component, custom, ProviderResource, provider, Resource } from "./resource.js";

/** @type {typeof Base.variant} */
export const variant = (constants) => (args) => ({ ...args, ...constants });

/** @type {typeof Base.enumeration} */
export const enumeration = Object.freeze;

/** @type {typeof Base.packageConfig} */
export function packageConfig(name, keys) {
  const settings = {};
  for (const key of keys) {
    defineOutput(settings, key, () => newOutput({ op: "config", package: name, key }));
  }
  return settings;
}

/**
 * ECMAScript has no lazy export, but Node can `require` a module on the spot.
 *
 * @type {typeof Base.lazyModule}
 */
export function lazyModule(from, path) {
  const members = Object.create(null);
  let isLoaded = false;
  const loaded = () => {
    if (isLoaded) return members;
    // An import of `node:module` would run all its getters, which is slow.
    const require = process.getBuiltinModule("node:module").createRequire(from);
    Object.freeze(Object.assign(members, require(path)));
    isLoaded = true;
    return members;
  };
  return new Proxy(members, {
    get: (_, key) => loaded()[key],
    has: (_, key) => key in loaded(),
    ownKeys: () => Reflect.ownKeys(loaded()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(loaded(), key),
  });
}
