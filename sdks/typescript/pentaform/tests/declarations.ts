// Holds the JavaScript to its declarations: `tsc -p` on this folder fails when they differ.

import type * as DeclaredBase from "../base.js";
import type * as Declared from "../index.js";
import type * as ActualBase from "../src/base.js";
import type * as Actual from "../src/index.js";
import type { Output } from "../src/output.js";
import type * as ActualTesting from "../src/testing.js";
import type * as DeclaredTesting from "../testing.js";

type Named<T> = Pick<T, keyof T & string>;

/** A class without its private members, which are never the same in two declarations. */
type Surface<T> = T extends new (
  ...args: infer Args
) => infer Instance
  ? { construct: (...args: Args) => Named<Instance> }
  : T extends { prototype: { urn: unknown } } | (abstract new () => unknown)
    ? { construct: () => Named<T["prototype" & keyof T]> }
    : T;

/** The names that only one side has, or whose actual type does not fit the declared one. */
type Drift<Is, Says> = {
  [K in keyof Is | keyof Says]: K extends keyof Is & keyof Says
    ? Surface<Is[K]> extends Surface<Says[K]>
      ? never
      : K
    : K;
}[keyof Is | keyof Says];

type Unshared<A, B> = Exclude<keyof A | keyof B, (keyof A & keyof B) | symbol>;

type Namespaces = "config" | "log";

type None<Names extends never> = Names;

export type Checks = [
  None<Drift<Omit<typeof Actual, Namespaces>, Omit<typeof Declared, Namespaces>>>,
  None<Drift<typeof Actual.log, typeof Declared.log>>,
  None<Drift<typeof ActualTesting, typeof DeclaredTesting>>,
  None<Drift<typeof Actual.config, typeof Declared.config>>,
  None<Drift<typeof ActualBase, typeof DeclaredBase>>,
  None<Unshared<Output, Declared.OutputMethods<unknown>>>,
];
