// Imports every module in the given folders, and gets every name in them.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

for (const folder of process.argv.slice(1)) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js"));
  for (const file of files.map((name) => join(folder, name))) {
    try {
      Object.values(await import(pathToFileURL(file).href));
    } catch (error) {
      console.log(`${file}: ${error}`);
      process.exitCode = 1;
    }
  }
}
