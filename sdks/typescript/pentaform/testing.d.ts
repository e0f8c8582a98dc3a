/**
 * Unit tests for any test runner. The real engine runs the program on an empty stack, with no state,
 * and asks the test in place of every provider.
 *
 * @module
 */

/** Plain values by property name. Secrets are revealed. */
export type Values = Record<string, unknown>;

/** What the engine asks a mock. */
export interface MockCall {
  /** The type token of the resource or function. */
  readonly type: string;
  /** With their defaults filled in. */
  readonly inputs: Values;
}

/** An output that is left out repeats the input of its name. The id is by default `<name>-id`. */
export interface MockResource {
  readonly id?: string | undefined;
  readonly outputs?: Values | undefined;
}

/** What stands in for providers. A mock that throws fails its call. */
export interface Mocks {
  /** Creates a resource. */
  resource?(
    call: MockCall & { readonly name: string },
  ): MockResource | undefined | Promise<MockResource | undefined>;
  /** Gives the outputs of a resource that is found by its id. */
  lookup?(call: MockCall & { readonly id: string }): Values | undefined | Promise<Values | undefined>;
  /** Gives a function's result. */
  function?(call: MockCall): unknown;
}

/** A resource that a run made. */
export interface RunResource {
  readonly urn: string;
  /** Its type token. */
  readonly type: string;
  readonly name: string;
  readonly id: string | undefined;
  /** Its parent's URN. */
  readonly parent: string | undefined;
  readonly inputs: Values;
  readonly outputs: Values;
  /** The names of its inputs and outputs that hold a secret. */
  readonly secrets: readonly string[];
  /** The URNs of what it depends on. */
  readonly dependencies: readonly string[];
}

/** What a run made. */
export interface Run {
  readonly resources: readonly RunResource[];
  /** The stack outputs. */
  readonly outputs: Values;
  /** The names of those that hold a secret. */
  readonly secretOutputs: readonly string[];
  /** The resource with this logical name. It throws unless there is exactly one. */
  resource(name: string): RunResource;
}

/**
 * Runs `program` with these settings, and rejects if the run fails. Runs that overlap take turns.
 * It starts `pentaform`, or the binary in `PENTAFORM_BIN`, for the project of the current folder.
 */
export function run(program: () => unknown, mocks?: Mocks, config?: Values): Promise<Run>;
