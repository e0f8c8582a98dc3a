// Where everything finds the connection to the engine, which the launcher or a test opens.

/** @import { Connection } from "./connection.js" */

export const HOW_TO_RUN =
  "run it with `pentaform preview` or `pentaform up`, or in a test with pentaform/testing";

/** Every copy of the core sees this global, which holds the URL of the one that is connected. */
const CONNECTED = Symbol.for("pentaform.connected");
const CORE = new URL("..", import.meta.url).href;

/** @type {Connection | undefined} */
let current;

/** @param {Connection | undefined} connection */
export function setSession(connection) {
  current = connection;
  Reflect.set(globalThis, CONNECTED, connection && CORE);
}

export function session() {
  if (current !== undefined) return current;
  const other = Reflect.get(globalThis, CONNECTED);
  if (other === undefined) throw new Error(`this program is not connected to the engine; ${HOW_TO_RUN}`);
  throw new Error(
    `this code uses the copy of pentaform in ${CORE}, and the program the one in ${other}; ` +
      "add a library with `pentaform add library:PATH`, which makes it use the program's",
  );
}
