// When the user's code has finished: the program, and then each callback.

import { once } from "node:events";
import { ProgramError } from "./failure.js";

/** How long work may go on after the code that started it has returned, without being awaited. */
const REMINDER_SECONDS = 5;
const LIMIT_SECONDS = 60;

/** By the names that Node gives them. */
const HOLDERS = new Map([
  ["Timeout", "a timer"],
  ["TCPServerWrap", "a server"],
  ["TCPSocketWrap", "a connection"],
  ["ProcessWrap", "a child process"],
  ["FSEventWrap", "a file watcher"],
]);

/**
 * Runs the user's code until Node has nothing left to do, and gives its result. Waiting only for
 * the result would let the engine delete what a forgotten `await` has not declared yet. Nothing
 * tells such work from a forgotten timer, so what does not end is a failure, never a success.
 *
 * @param {string} subject
 * @param {() => unknown} work
 */
export async function finish(subject, work) {
  const idle = once(process, "beforeExit");
  const stuck = idle.then(() => {
    throw new ProgramError(`${subject} awaits a promise that never settles`);
  });
  const result = await Promise.race([work(), stuck]);
  await leftovers(subject, idle);
  if (Number(process.exitCode ?? 0) !== 0) {
    throw new ProgramError(`${subject} set the exit code ${process.exitCode}`);
  }
  return result;
}

/**
 * @param {string} subject
 * @param {Promise<unknown>} idle
 */
function leftovers(subject, idle) {
  const waiting = () => `${subject} has returned, but ${holders()} keeps it from finishing`;
  const advice = "await work that declares resources, and close or unref() the rest";
  return new Promise((resolve, reject) => {
    const timers = [
      setTimeout(() => console.error(`${waiting()}; ${advice}`), REMINDER_SECONDS * 1000),
      setTimeout(
        () => reject(new ProgramError(`${waiting()} after ${LIMIT_SECONDS} seconds; ${advice}`)),
        LIMIT_SECONDS * 1000,
      ),
    ];
    for (const timer of timers) timer.unref();
    void idle.then(() => timers.forEach(clearTimeout)).then(resolve);
  });
}

function holders() {
  const named = process.getActiveResourcesInfo().flatMap((kind) => HOLDERS.get(kind) ?? []);
  return [...new Set(named)].join(" or ") || "other work";
}
