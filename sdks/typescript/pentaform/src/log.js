/** @import { log as Api } from "../index.js" */

import { caller } from "./location.js";
import { session } from "./session.js";
import { encode } from "./wire.js";

/** @type {(level: string) => typeof Api.info} */
const logger = (level) => (message) =>
  session().send({ type: "log", level, message: encode(message, "the message"), at: caller() });

export const info = logger("info");
export const warning = logger("warning");
export const error = logger("error");
