/**
 * The stack's settings, from `pentaform.<stack>.toml`. For one that is not set, a `get` function
 * gives `undefined` and a `require` function throws. A secret one is read only as an output.
 *
 * @module
 */

import type { Output } from "./output.js";

/** A setting as text. */
export function get(key: string): string | undefined;
/** A setting as text. */
export function require(key: string): string;

/** A setting that is a whole number. It throws for one that a `number` cannot hold exactly. */
export function getInteger(key: string): number | undefined;
/** A setting that is a whole number. It throws for one that a `number` cannot hold exactly. */
export function requireInteger(key: string): number;

/** A setting that is a number. */
export function getNumber(key: string): number | undefined;
/** A setting that is a number. */
export function requireNumber(key: string): number;

/** A setting that is `true` or `false`. */
export function getBoolean(key: string): boolean | undefined;
/** A setting that is `true` or `false`. */
export function requireBoolean(key: string): boolean;

/** A setting that is a list or a table. It is not checked against `T`. */
export function getObject<T = unknown>(key: string): T | undefined;
/** A setting that is a list or a table. It is not checked against `T`. */
export function requireObject<T = unknown>(key: string): T;

/** A setting as a secret output. */
export function getSecret(key: string): Output<string | undefined>;
/** A setting as a secret output. */
export function requireSecret(key: string): Output<string>;
