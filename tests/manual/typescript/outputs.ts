import * as host from "@pentaform/host";
import * as pf from "pentaform";

const password = new host.Password("password", { length: 20 });
const content = pf.json({ password: password.result });
const file = new host.File("login", { path: "login.json", content });
const loud = file.path.apply((path) => path.toUpperCase());
pf.output("summary", pf.format`wrote ${file.path}`);
pf.output("loud", loud);
