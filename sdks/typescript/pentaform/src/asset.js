/** @import { Input } from "../index.js" */

import { encodeProperties, readers, toWire } from "./wire.js";

export class Asset {
  /** @param {string} place */
  [toWire](place) {
    return { asset: encodeProperties({ ...this }, place) };
  }
}

export class StringAsset extends Asset {
  /** @param {Input<string>} text */
  constructor(text) {
    super();
    this.text = text;
  }
}

export class FileAsset extends Asset {
  /** @param {Input<string>} path */
  constructor(path) {
    super();
    this.path = path;
  }
}

export class RemoteAsset extends Asset {
  /** @param {Input<string>} uri */
  constructor(uri) {
    super();
    this.uri = uri;
  }
}

export class Archive {
  /** @param {string} place */
  [toWire](place) {
    return { archive: encodeProperties({ ...this }, place) };
  }
}

export class AssetArchive extends Archive {
  /** @param {import("../index.js").AssetArchive["assets"]} assets */
  constructor(assets) {
    super();
    this.assets = assets;
  }
}

export class FileArchive extends Archive {
  /** @param {Input<string>} path */
  constructor(path) {
    super();
    this.path = path;
  }
}

export class RemoteArchive extends Archive {
  /** @param {Input<string>} uri */
  constructor(uri) {
    super();
    this.uri = uri;
  }
}

readers.set("asset", ({ text, path, uri }) => {
  if (typeof text === "string") return new StringAsset(text);
  return typeof path === "string" ? new FileAsset(path) : new RemoteAsset(String(uri));
});

readers.set("archive", ({ assets, path, uri }) => {
  if (assets) return new AssetArchive({ ...assets });
  return typeof path === "string" ? new FileArchive(path) : new RemoteArchive(String(uri));
});
