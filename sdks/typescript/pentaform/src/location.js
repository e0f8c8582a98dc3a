// Tells the user's code from ours in stack traces.

export const CORE = new URL(".", import.meta.url).href;

/** The innermost place in the user's code. A generated SDK has no frames of its own. */
export function caller() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  /** @type {{ stack?: NodeJS.CallSite[] }} */
  const trace = {};
  Error.prepareStackTrace = (_, sites) => sites;
  Error.stackTraceLimit = 10;
  Error.captureStackTrace(trace, caller);
  const sites = trace.stack ?? [];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  for (const site of sites) {
    const file = site.getFileName();
    if (file && !file.startsWith(CORE) && !file.startsWith("node:")) {
      return { file: pathOf(file), line: site.getLineNumber() ?? 0 };
    }
  }
  return { file: "unknown", line: 0 };
}

/** @param {string} file A path or a URL. */
export function pathOf(file) {
  return file.startsWith("file:") ? process.getBuiltinModule("node:url").fileURLToPath(file) : file;
}
