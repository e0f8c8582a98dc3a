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
export function output(name, value) {
  session().send({
    type: "output",
    name: text(name, "a stack output's name"),
    value: encode(value, name),
    at: caller(),
  });
}

/** @type {typeof Api.env} */
export const env = (name) => newOutput({ op: "env", name: text(name, "a variable's name") });
