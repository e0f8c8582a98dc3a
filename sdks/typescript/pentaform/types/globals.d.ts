// Since version 6, tsc loads Node's types only when asked, and a new project has none installed.
// @ts-ignore
/// <reference types="node" />

// Enough for a program that only prints. Node's types merge with it.
interface Console {
  error(...data: unknown[]): void;
  log(...data: unknown[]): void;
  warn(...data: unknown[]): void;
}

declare var console: Console;
