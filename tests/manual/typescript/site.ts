import * as host from "@pentaform/host";
import * as pf from "pentaform";

export class Site extends pf.Component {
  readonly path: pf.Output<string>;

  constructor(name: string, title: pf.Input<string>, options?: pf.ComponentOptions) {
    super("shop:web:Site", name, options);
    const page = new host.File("page", { path: `${name}.html`, content: title }, { parent: this });
    this.path = this.output("path", page.path);
  }
}

const makePrivate: pf.Transform = (draft) => {
  if (draft.type === "host:index:File") draft.set("mode", "0600");
};

export function shop(): Site {
  return new Site("shop", pf.config.require("title"), { transforms: [makePrivate] });
}
