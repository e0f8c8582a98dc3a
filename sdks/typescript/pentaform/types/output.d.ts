import type { Archive, Asset } from "./asset.js";
import type { Resource, ResourceReference } from "./resource.js";

// These two exist only for the type checker.
declare const fits: unique symbol;
declare const resolvesTo: unique symbol;

/** A 64-bit integer. It is read as a `number`, or as a `bigint` when it is beyond ±(2^53 − 1). */
export type Integer = number | bigint;

/** A value, or an output of it. An absent output leaves an optional property unset. */
export type Input<T> = T | OutputOf<T>;

/** Any output, optional or not, whose value can stand for a `T`. */
export interface OutputOf<T> {
  readonly [fits]: T | undefined;
}

/**
 * A value that the engine will know later. Its properties, elements and entries are outputs too:
 * `fleet.launchSpecifications[0].ami`.
 */
export type Output<T> = OutputMethods<T> & Parts<NonNullable<T>, Absent<T>>;

/** What every {@link Output} can do. */
export interface OutputMethods<out T> extends OutputOf<T> {
  readonly [resolvesTo]: T;

  /**
   * Calls `callback` once the value is known, which may be never in a preview. It may return
   * outputs at any depth, be `async` and declare resources.
   */
  apply<U>(callback: (value: T) => U | PromiseLike<U>): Output<Resolved<U>>;

  /** This value, or `fallback` when it is absent. */
  or(fallback: NonNullable<T> | { readonly [resolvesTo]: NonNullable<T> }): Output<NonNullable<T>>;
  or<U>(fallback: U): Output<NonNullable<T> | Resolved<U>>;

  /** A property, element or entry. It also reaches those named like a method, and `then`. */
  get<V, K extends Key<V>>(
    this: { readonly [resolvesTo]: V },
    key: K,
  ): Output<unknown extends V ? V : Part<NonNullable<V>, K> | Absent<V>>;

  /** @deprecated It throws, as an output has no text yet. Use `format`. */
  toString(): never;

  /** @deprecated It throws, as an output has no value yet. Use `json`. */
  toJSON(): never;
}

/** `T` as a callback sees it: each output in it is a value, and each resource a reference. */
export type Resolved<T> = T extends { readonly [resolvesTo]: infer Value }
  ? Value
  : T extends OutputOf<infer Value>
    ? Resolved<Value>
    : T extends Scalar | Asset | Archive | ResourceReference
      ? T
      : T extends Resource
        ? ResourceReference<T>
        : T extends object
          ? { [K in keyof T]: Resolved<T[K]> }
          : T;

type Scalar = string | number | bigint | boolean;

type Absent<T> = undefined extends T ? undefined : never;

type Key<T> = unknown extends T
  ? string | number
  : [NonNullable<T>] extends [readonly unknown[]]
    ? number
    : [NonNullable<T>] extends [object]
      ? keyof NonNullable<T> & string
      : never;

/** Any entry of a map may be missing. */
type Part<T, K> = T[K & keyof T] | (string extends keyof T ? undefined : never);

type Parts<T, Missing> = [T] extends [readonly (infer Element)[]]
  ? { readonly [index: number]: Output<Element | Missing> }
  : [T] extends [object]
    ? {
        readonly [K in Exclude<keyof T & string, keyof OutputMethods<unknown> | "then">]: Output<
          Part<T, K> | Missing
        >;
      }
    : unknown;

/** An output of `value`, which may hold outputs at any depth. */
export function literal<T>(value: T): Output<Resolved<T>>;

/** One output of several inputs: `all([host, port]).apply(([host, port]) => ...)`. */
export function all<T extends readonly unknown[] | [] | Record<string, unknown>>(
  inputs: T,
): Output<Resolved<T>>;

/** A template literal that takes outputs: `` format`https://${server.address}/` ``. */
export function format(text: TemplateStringsArray, ...values: readonly Input<Scalar>[]): Output<string>;

/** The strings of a list, with `separator` between them. */
export function join(separator: string, items: Input<readonly Input<string>[]>): Output<string>;

/** The entry of `table` that a setting or other plain text names. It throws if there is none. */
export function pick<const T extends Record<string, unknown>>(key: string | undefined, table: T): T[keyof T];

/** Compact JSON text, with sorted keys, of a value that may hold outputs at any depth. */
export function json(value: unknown): Output<string>;

/** `value` marked as a secret, as is all that is made from it. */
export function secret<T>(value: T): Output<Resolved<T>>;

/** `value` without its secret mark. */
export function unsecret<T>(value: T): Output<Resolved<T>>;

/** Passes any value as an input of any type. The engine still checks it against the schema. */
export function untyped<T = never>(value: unknown): NoInfer<T>;

// Without this, a declaration file exports its private names too.
export {};
