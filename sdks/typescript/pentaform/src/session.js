// The connection to the engine. The launcher opens it, and everything else finds it here.

import { once } from "node:events";
import { connect } from "node:net";

const PROTOCOL = 1;

/**
 * @typedef {object} Hello
 * @property {number} protocol
 * @property {string} project
 * @property {string} stack
 * @property {Record<string, string>} config
 * @property {string[]} secretConfig
 *
 * @typedef {{ type: "call", node: number, value: unknown }} Call
 * @typedef {{ type: "result", node: number, value?: unknown, error?: string }} Result
 */

/** @type {Session | undefined} */
let current;

export function session() {
  if (current === undefined) {
    throw new Error("this program is not connected to the engine; run it with `pentaform preview` or `pentaform up`");
  }
  return current;
}

/** Connects to the engine at `address`, and waits for its hello. */
export async function start(address = "") {
  if (!address.startsWith("unix:")) {
    throw new Error("PENTAFORM_ENGINE is not `unix:PATH`; run this program with `pentaform preview` or `pentaform up`");
  }
  const socket = connect(address.slice("unix:".length));
  await once(socket, "connect");
  current = await new Promise((resolve) => new Session(socket, resolve));
  const { protocol } = session().hello;
  if (protocol !== PROTOCOL) {
    throw new Error(`the engine speaks protocol ${protocol} and this SDK ${PROTOCOL}; run \`pentaform install\``);
  }
  return session();
}

export class Session {
  /** @type {Hello} */
  hello = { protocol: 0, project: "", stack: "", config: {}, secretConfig: [] };
  /** @type {(call: Call) => void} */
  onCall = () => {};
  /** @type {Map<number, (value: unknown) => unknown>} */
  callbacks = new Map();

  #socket;
  #unsent = "";
  #lastNode = 0;
  #isProgramsTurn = true;
  #hasEnded = false;
  /** @type {Map<number, (result: Result) => void>} */
  #waits = new Map();

  /**
   * @param {import("node:net").Socket} socket
   * @param {(session: Session) => void} onHello
   */
  constructor(socket, onHello) {
    this.#socket = socket;
    const leave = () => process.exit(1);
    socket.on("error", leave).on("close", leave);
    readLines(socket, (line) => {
      const message = JSON.parse(line);
      if (message.type === "exit") process.exit(0);
      if (this.#hasEnded) return;
      switch (message.type) {
        case "hello":
          this.hello = message;
          this.send({ type: "hello", protocol: PROTOCOL });
          this.#flush();
          return onHello(this);
        case "call":
          this.#isProgramsTurn = true;
          this.#holdProcess();
          return this.onCall(message);
        case "result":
          this.#waits.get(message.node)?.(message);
          this.#waits.delete(message.node);
          return this.#holdProcess();
        default:
          throw new Error(`the engine sent a message of the unknown type ${message.type}`);
      }
    });
  }

  /** @param {object} message */
  send(message) {
    if (!this.#isProgramsTurn) {
      throw new Error("the program has already finished; await this work at its top level or in a callback");
    }
    this.#unsent += `${JSON.stringify(message)}\n`;
  }

  /**
   * Sends a node and gives its number.
   *
   * @param {object} fields
   */
  node(fields) {
    const id = ++this.#lastNode;
    this.send({ type: "node", id, ...fields });
    return id;
  }

  /**
   * @param {number} node
   * @returns {Promise<Result>}
   */
  wait(node) {
    this.send({ type: "wait", node });
    return new Promise((resolve) => {
      this.#waits.set(node, resolve);
      this.#flush();
    });
  }

  /** @param {object} message `done` or `return`. */
  endTurn(message) {
    this.send(message);
    this.#isProgramsTurn = false;
    this.#flush();
  }

  /** @param {string} message */
  fail(message) {
    if (this.#hasEnded) return;
    this.#unsent += `${JSON.stringify({ type: "fail", message: message.toWellFormed() })}\n`;
    this.#socket.ref().write(this.#unsent, () => process.exit(1));
    this.#hasEnded = true;
  }

  #flush() {
    if (this.#hasEnded) return;
    this.#socket.write(this.#unsent);
    this.#unsent = "";
    this.#holdProcess();
  }

  /** The socket keeps Node running only while the engine owes a message, so that idleness shows. */
  #holdProcess() {
    if (this.#isProgramsTurn && this.#waits.size === 0) this.#socket.unref();
    else this.#socket.ref();
  }
}

/**
 * Unlike `node:readline`, it does not end a line at U+2028, which JSON may hold.
 *
 * @param {import("node:net").Socket} socket
 * @param {(line: string) => void} onLine
 */
function readLines(socket, onLine) {
  let partial = "";
  socket.setEncoding("utf8").on("data", (/** @type {string} */ chunk) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    lines.forEach(onLine);
  });
}
