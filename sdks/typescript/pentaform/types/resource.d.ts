import type { Output, Resolved } from "./output.js";

// It exists only for the type checker.
declare const refersTo: unique symbol;

/** Something that the program declares. */
export abstract class Resource {
  #private;
  protected constructor();
  /** Its identity in the stack: its type, parents and logical name. */
  readonly urn: Output<string>;
}

/** A resource that a provider manages. */
export abstract class CustomResource extends Resource {
  /** The id that its provider gave it. */
  readonly id: Output<string>;
}

/** An explicit instance of a provider, for the `provider` option. */
export abstract class ProviderResource extends Resource {
  #private;
}

/**
 * A group of resources under one name. Extend it, and declare each child with `{ parent: this }`.
 * Depending on it means depending on its outputs and its descendants.
 */
export class Component extends Resource {
  /** `type` is a token of your own with three parts, such as `shop:net:Network`. */
  constructor(type: string, name: string, options?: ComponentOptions);
  /** Registers one of its outputs, and gives it back. */
  output<T>(name: string, value: T): Output<Resolved<T>>;
}

/** A resource as another's output holds it. It is accepted wherever the resource itself is. */
export interface ResourceReference<R extends Resource = Resource> {
  readonly [refersTo]: R;
  readonly urn: string;
  /** Its type token. */
  readonly type: string;
  /** A component has none. */
  readonly id: string | undefined;
}

/** How a function is called. */
export interface InvokeOptions {
  /** The resource to inherit from. It is part of a child's identity. */
  readonly parent?: Resource | undefined;
  /** The provider to use in place of the package's default one. */
  readonly provider?: ProviderResource | undefined;
  /** Resources to wait for, besides those whose outputs are used. */
  readonly dependsOn?: readonly Resource[] | undefined;
}

/** How the engine treats a component, and its descendants. */
export interface ComponentOptions extends InvokeOptions {
  /** Refuse to delete it. When unset, it is as the parent's. */
  readonly protect?: boolean | undefined;
  /** Identities that it had before, so that a rename keeps the live object. */
  readonly aliases?: readonly Alias[] | undefined;
  /** The providers that its descendants use, each for its own package. */
  readonly providers?: readonly ProviderResource[] | undefined;
  /** Functions that may edit it and each of its descendants. The nearest run first. */
  readonly transforms?: readonly Transform[] | undefined;
}

/** How the engine treats a resource. A path is text such as `tags.Name` or `rules[*].port`. */
export interface ResourceOptions extends ComponentOptions {
  /** When it is replaced, make the new one before deleting the old one. */
  readonly createBeforeDelete?: boolean | undefined;
  /** Forget it instead of deleting it. */
  readonly retainOnDelete?: boolean | undefined;
  /** A resource whose deletion takes this one with it. */
  readonly deletedWith?: Resource | undefined;
  /** The id of an existing object to adopt instead of creating one. */
  readonly import?: string | undefined;
  /** Paths of inputs whose changes are not applied. */
  readonly ignoreChanges?: readonly string[] | undefined;
  /** Paths of inputs whose changes replace it. */
  readonly replaceOnChanges?: readonly string[] | undefined;
  /** Paths of outputs to treat as secrets. */
  readonly additionalSecretOutputs?: readonly string[] | undefined;
  /** How long its provider may take. */
  readonly timeouts?: Timeouts | undefined;
}

/** Edits a resource before it is declared. It cannot be `async`. */
export type Transform = (draft: Draft) => void;

/** A resource that is about to be declared. */
export interface Draft {
  /** Its type token. */
  readonly type: string;
  /** Its logical name. */
  readonly name: string;
  /** Its options. Any but `parent` and `transforms` may be changed. */
  readonly options: { -readonly [K in keyof ResourceOptions]: ResourceOptions[K] };
  /** An input, unless it is unset. */
  get<T = unknown>(property: string): Output<T> | undefined;
  /** Sets an input, or unsets it with `undefined`. */
  set(property: string, value: unknown): void;
}

/** An earlier identity of a resource. What is left out is as it is now. */
export interface Alias {
  /** Its logical name. */
  readonly name?: string | undefined;
  /** Its type token. */
  readonly type?: string | undefined;
  readonly parent?: Resource | undefined;
  /** It had no parent. */
  readonly noParent?: boolean | undefined;
  /** Its whole URN. */
  readonly urn?: string | undefined;
}

/** Limits in seconds. */
export interface Timeouts {
  readonly create?: number | undefined;
  readonly update?: number | undefined;
  readonly delete?: number | undefined;
}

// Without this, a declaration file exports its private names too.
export {};
