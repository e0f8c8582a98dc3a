/**
 * What generated SDKs are made of. Programs import `pentaform` instead.
 *
 * @module
 */

export type {
  Archive,
  Asset,
  Input,
  Integer,
  InvokeOptions,
  Output,
  ResourceOptions,
  ResourceReference,
} from "./index.js";
export { CustomResource, ProviderResource, Resource } from "./index.js";

// It exists only for the type checker.
declare const unlisted: unique symbol;

/** An enum's value that the schema does not list. A provider may return one; a literal is none. */
export type Unlisted<T> = T & { readonly [unlisted]: true };

/** A member whose name in TypeScript is the schema's, or else both names, in that order. */
export type Member = string | readonly [string, string];

export interface ResourceSchema {
  readonly name: string;
  readonly token: string;
  readonly outputs: readonly Member[];
  readonly methods?: readonly (readonly [name: string, token: string, parameters?: readonly string[]])[];
}

type Callable = (...given: unknown[]) => unknown;

/** The class of a resource that has an id, `get` and `getWith`. */
export function custom(schema: ResourceSchema): object;

/** The class of a component that a provider implements. */
export function component(schema: ResourceSchema): object;

/** The class of a package's explicit provider. */
export function provider(schema: ResourceSchema): object;

/** A function's plain form. With `parameters` it takes its arguments one by one. */
export function plainForm(token: string, parameters?: readonly string[]): Callable;

/** A function's output form. With `parameters` it takes its arguments one by one. */
export function outputForm(token: string, parameters?: readonly string[]): Callable;

/** The function that adds a union variant's constant properties to its others. */
export function variant(constants: object): (args?: object) => object;

/** An enum's members. */
export function enumeration(members: object): object;

/** A package's settings as outputs. */
export function packageConfig(name: string, keys: readonly string[]): object;

/** Stands for the module at `path` from the URL `from`, which is loaded when it is first used. */
export function lazyModule(from: string, path: string): object;
