// The conversation with the engine.

import { EventEmitter, once } from "node:events";
import { connect } from "node:net";
import { describe } from "./failure.js";
import { HOW_TO_RUN, setSession } from "./session.js";
import { encode } from "./wire.js";

const PROTOCOL = 1;

/**
 * @typedef {object} Hello
 * @property {number} protocol
 * @property {string} project
 * @property {string} stack
 * @property {Record<string, string>} config
 * @property {string[]} secretConfig
 *
 * @typedef {{ node: number, value?: unknown, error?: string }} Answer A `call` or a `result`.
 * @typedef {(subject: string, work: () => unknown) => Promise<unknown>} Runner Runs the user's code to its end.
 */

/** Emits each of the engine's messages by its type, `failed` once `fail` is sent, and `closed`. */
export class Connection extends EventEmitter {
  /** @type {Hello} */
  hello = { protocol: 0, project: "", stack: "", config: {}, secretConfig: [] };
  /** @type {Map<number, (value: unknown) => unknown>} */
  callbacks = new Map();
  /** @type {Set<string>} */
  stackOutputs = new Set();

  #socket;
  #runner;
  #unsent = "";
  #lastNode = 0;
  #isProgramsTurn = false;
  #hasFailed = false;
  /** @type {Map<number, (result: Answer) => void>} */
  #waits = new Map();

  /**
   * @param {string} address
   * @param {Runner} runner
   */
  constructor(address, runner) {
    super();
    if (!address.startsWith("unix:")) throw new Error(`the engine's address is not unix:PATH; ${HOW_TO_RUN}`);
    this.#runner = runner;
    this.#socket = connect(address.slice("unix:".length));
    // An error is followed by `close`.
    this.#socket.on("error", () => {}).on("close", () => this.emit("closed"));
    readLines(this.#socket, (line) => {
      const message = JSON.parse(line);
      this.emit(message.type, message);
    });
    this.on("call", (call) => this.#serve(call));
    this.on("result", (/** @type {Answer} */ result) => {
      this.#waits.get(result.node)?.(result);
      this.#waits.delete(result.node);
      this.#holdProcess();
    });
  }

  /**
   * Greets the engine and runs the program. Callbacks are served from then on.
   *
   * @param {() => unknown} program
   */
  async run(program) {
    [this.hello] = await once(this, "hello");
    setSession(this);
    this.sendNow({ type: "hello", protocol: PROTOCOL });
    if (this.hello.protocol !== PROTOCOL) {
      this.fail(
        `the engine speaks protocol ${this.hello.protocol} and this SDK ${PROTOCOL}; run \`pentaform install\``,
      );
    }
    await this.#turn("the program", program, () => ({ type: "done" }));
  }

  close() {
    setSession(undefined);
    this.#socket.destroy();
  }

  /** @param {object} message */
  send(message) {
    if (!this.#isProgramsTurn) {
      throw new Error("the program has already finished; await this work at its top level or in a callback");
    }
    this.#unsent += `${JSON.stringify(message)}\n`;
  }

  /**
   * @param {object} message
   * @param {() => void} [onSent]
   */
  sendNow(message, onSent) {
    this.#socket.write(`${this.#unsent}${JSON.stringify(message)}\n`, onSent);
    this.#unsent = "";
    this.#holdProcess();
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
   * @returns {Promise<Answer>}
   */
  wait(node) {
    return new Promise((resolve) => {
      this.#waits.set(node, resolve);
      this.sendNow({ type: "wait", node });
    });
  }

  /** @param {unknown} thrown */
  fail(thrown) {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    this.#isProgramsTurn = false;
    this.sendNow({ type: "fail", message: describe(thrown).toWellFormed() }, () => this.emit("failed"));
  }

  /** @param {Answer} call */
  #serve({ node, value }) {
    const callback = this.callbacks.get(node);
    this.callbacks.delete(node);
    if (callback === undefined) return this.fail(`the engine called the unknown callback ${node}`);
    const answer = async () => encode(await callback(value), "the callback's result");
    void this.#turn("a callback", answer, (value) => ({ type: "return", node, value }));
  }

  /**
   * @param {string} subject
   * @param {() => unknown} work
   * @param {(result: unknown) => object} lastMessage
   */
  async #turn(subject, work, lastMessage) {
    if (this.#hasFailed) return;
    this.#isProgramsTurn = true;
    this.#holdProcess();
    try {
      const result = await this.#runner(subject, work);
      this.#isProgramsTurn = false;
      if (!this.#hasFailed) this.sendNow(lastMessage(result));
    } catch (thrown) {
      this.fail(thrown);
    }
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
    for (const line of lines) onLine(line);
  });
}
