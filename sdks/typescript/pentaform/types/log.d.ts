/**
 * Messages that the engine shows once a run, when their values are known, with secrets masked.
 *
 * @module
 */

import type { Input } from "./output.js";

/** Shows a note. */
export function info(message: Input<string>): void;

/** Shows a warning. */
export function warning(message: Input<string>): void;

/** Shows an error, and fails the run. */
export function error(message: Input<string>): void;
