/** @import * as Base from "../base.js" */

import { caller } from "./location.js";
import { encodeInvokeOptions } from "./options.js";
import { outputOf, readValue } from "./output.js";
import { session } from "./session.js";
import { encode, encodeProperties } from "./wire.js";

/**
 * Sends a call of a function or method, and gives its node.
 *
 * @param {string} token
 * @param {readonly string[] | undefined} parameters The names of arguments that come one by one.
 * @param {unknown[]} given The arguments, and then the options.
 * @param {object} [receiver]
 */
export function invoke(token, parameters, given, receiver) {
  const named = parameters
    ? Object.fromEntries(parameters.map((name, index) => [name, given[index]]))
    : given[0];
  const args = encodeProperties(named ?? {}, "args");
  if (receiver) args.__self__ = encode(receiver, "the receiver");
  const options = encodeInvokeOptions(given[parameters?.length ?? 1] ?? {}, "options");
  return session().node({ op: "invoke", token, args, options, at: caller() });
}

/** @type {typeof Base.outputForm} */
export function outputForm(token, parameters) {
  return (...given) => outputOf(invoke(token, parameters, given));
}

/** @type {typeof Base.plainForm} */
export function plainForm(token, parameters) {
  return async (...given) => {
    const { value, error } = await session().wait(invoke(token, parameters, given));
    if (error !== undefined) throw new Error(error);
    return readValue(value);
  };
}
