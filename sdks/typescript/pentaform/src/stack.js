/** @import * as Api from "../index.js" */

import { caller } from "./location.js";
import { newOutput } from "./output.js";
import { session } from "./session.js";
import { encode, text } from "./wire.js";

/** @type {typeof Api.project} */
export const project = () => session().hello.project;

/** @type {typeof Api.stack} */
export const stack = () => session().hello.stack;

/** @type {typeof Api.output} */
export function output(name, ...values) {
  if (values.length !== 1) {
    throw new TypeError("output takes a name and a value; to make an output of a value, use pf.literal");
  }
  declareOutput(name, values[0]);
  session().stackOutputs.add(name);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {unknown} [of] The node of the component that has it, if the stack does not.
 */
export function declareOutput(name, value, of) {
  session().send({
    type: "output",
    name: text(name, "an output's name"),
    value: encode(value, name),
    of,
    at: caller(),
  });
}

/** @type {typeof Api.env} */
export const env = (name) => newOutput({ op: "env", name: text(name, "a variable's name") });

export class StackReference {
  #source;

  /**
   * @param {string} stack
   * @param {string} [project]
   */
  constructor(stack, project) {
    this.#source = {
      stack: text(stack, "a stack's name"),
      project: project === undefined ? undefined : text(project, "a project's folder"),
    };
  }

  /** @type {Api.StackReference["output"]} */
  output(name) {
    return newOutput({
      op: "stackOutput",
      ...this.#source,
      name: text(name, "an output's name"),
      at: caller(),
    });
  }
}
