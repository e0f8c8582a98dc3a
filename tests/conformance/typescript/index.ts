// Runs the scenario that the setting `scenario` names. `../README.md` describes each.

import * as pf from "pentaform";
import * as callbacks from "./callbacks.ts";
import * as failures from "./failures.ts";
import * as resources from "./resources.ts";
import * as values from "./values.ts";

const scenarios = new Map(Object.entries({ ...callbacks, ...failures, ...resources, ...values }));

const name = pf.config.require("scenario");
const scenario = scenarios.get(name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()));
if (scenario === undefined) throw new Error(`there is no scenario named ${name}`);
await scenario();
