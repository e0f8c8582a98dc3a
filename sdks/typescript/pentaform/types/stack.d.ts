import type { Output } from "./output.js";

/** The project's name. */
export function project(): string;

/** The stack's name. */
export function stack(): string;

/** Declares a stack output. `value` may hold outputs at any depth. */
export function output(name: string, value: unknown): void;

/** A variable of the engine's environment. State keeps a provider's use of it, not its value. */
export function env(name: string): Output<string | undefined>;

/** Another stack, whose outputs this one reads. */
export class StackReference {
  /** `project` is the folder of its project, from this one's. By default it is this project. */
  constructor(stack: string, project?: string);
  /** One of its outputs, absent if it has none of that name. It is not checked against `T`. */
  output<T = unknown>(name: string): Output<T | undefined>;
}
