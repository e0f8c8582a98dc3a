/**
 * @import * as Base from "../base.js"
 * @import * as Api from "../index.js"
 */

import { invoke } from "./invoke.js";
import { caller } from "./location.js";
import { encodeComponentOptions, encodeResourceOptions, resourceNode, resourceNodes } from "./options.js";
import { defineOutput, literal, newOutput, outputOf } from "./output.js";
import { session } from "./session.js";
import { declareOutput } from "./stack.js";
import { inheritTransforms, transformed } from "./transform.js";
import { encode, encodeProperties, readers, text, toWire } from "./wire.js";

export class Resource {
  /** @type {Api.Output<string> | undefined} */
  #urn;

  /** @returns {Api.Output<string>} */
  get urn() {
    this.#urn ??= /** @type {Api.Output<string>} */ (outputOf(identity("urn", this)));
    return this.#urn;
  }

  [toWire]() {
    return { node: identity("reference", this) };
  }

  [Symbol.toPrimitive]() {
    throw new TypeError(
      "a resource cannot be turned into text; use pf.format with one of its outputs, such as its id",
    );
  }
}

export class CustomResource extends Resource {
  /** @type {Api.Output<string> | undefined} */
  #id;

  /** @returns {Api.Output<string>} */
  get id() {
    this.#id ??= /** @type {Api.Output<string>} */ (outputOf(identity("id", this)));
    return this.#id;
  }
}

export class ProviderResource extends Resource {}

export class Component extends Resource {
  /**
   * @param {string} type
   * @param {string} name
   * @param {Api.ComponentOptions} [options]
   */
  constructor(type, name, options) {
    super();
    const node = session().node({
      op: "component",
      token: text(type, "a component's type"),
      name: text(name, "a component's name"),
      options: encodeComponentOptions(options ?? {}, "options"),
      at: caller(),
    });
    resourceNodes.set(this, node);
    inheritTransforms(this, options ?? {});
  }

  /** @type {Api.Component["output"]} */
  output(name, value) {
    const output = literal(value);
    declareOutput(name, output, resourceNode(this, "this"));
    return output;
  }
}

/**
 * @param {"id" | "urn" | "reference"} op
 * @param {Resource} resource
 */
function identity(op, resource) {
  return session().node({ op, resource: resourceNode(resource, "this") });
}

class ResourceReference {
  /** @param {Record<string, unknown>} fields */
  constructor({ urn, type, id }) {
    this.urn = urn;
    this.type = type;
    this.id = id ?? undefined;
  }

  /** @param {string} place */
  [toWire](place) {
    return { reference: encodeProperties({ ...this }, place) };
  }
}

readers.set("reference", (fields) => new ResourceReference(fields));

/** What `get` passes to a constructor in place of args. */
class Lookup {
  /**
   * @param {unknown} id
   * @param {unknown} state
   */
  constructor(id, state) {
    // On the wire, no id would mean a resource to create.
    if (id === undefined || id === null) throw new TypeError(`the id to look up is ${id}`);
    this.id = encode(id, "the id");
    this.state = state;
  }
}

/**
 * @param {typeof Resource} Kind
 * @param {Base.ResourceSchema} schema
 */
function resourceClass(Kind, { name, token, outputs, methods = [] }) {
  class Declared extends Kind {
    /**
     * @param {unknown} logicalName
     * @param {unknown} [args]
     * @param {unknown} [options]
     */
    constructor(logicalName, args, options) {
      super();
      const lookup = args instanceof Lookup ? args : undefined;
      const draft = transformed(this, {
        type: token,
        name: text(logicalName, "a resource's name"),
        args: (lookup ? lookup.state : args) ?? {},
        options: options ?? {},
      });
      const node = session().node({
        op: "resource",
        token,
        name: logicalName,
        inputs: encodeProperties(draft.args, "args"),
        options: encodeResourceOptions(draft.options, "options"),
        lookup: lookup?.id,
        at: caller(),
      });
      resourceNodes.set(this, node);
      for (const output of outputs) {
        const [property, key] = typeof output === "string" ? [output, output] : output;
        defineOutput(this, property, () => newOutput({ op: "get", of: { node }, key }));
      }
    }
  }
  for (const [method, methodToken, parameters] of methods) {
    /** @type {(this: Resource, ...given: unknown[]) => unknown} */
    const value = function (...given) {
      return outputOf(invoke(methodToken, parameters, given, this));
    };
    Object.defineProperty(Declared.prototype, method, { value, writable: true, configurable: true });
  }
  return Object.defineProperty(Declared, "name", { value: name });
}

/** @type {typeof Base.custom} */
export function custom(schema) {
  const Declared = resourceClass(CustomResource, schema);
  /** @type {Record<string, (...given: unknown[]) => Resource>} */
  const lookups = {
    get: (name, id, options) => new Declared(name, new Lookup(id, {}), options),
    getWith: (name, id, state, options) => new Declared(name, new Lookup(id, state), options),
  };
  return Object.assign(Declared, lookups);
}

/** @type {typeof Base.component} */
export const component = (schema) => resourceClass(Resource, schema);

/** @type {typeof Base.provider} */
export const provider = (schema) => resourceClass(ProviderResource, schema);
