import type { Input } from "./output.js";

/** The content of one file. */
export abstract class Asset {
  #private;
}

/** An asset that holds this text. */
export class StringAsset extends Asset {
  constructor(text: Input<string>);
  readonly text: Input<string>;
}

/** An asset read from a file. */
export class FileAsset extends Asset {
  constructor(path: Input<string>);
  readonly path: Input<string>;
}

/** An asset fetched from a URI. */
export class RemoteAsset extends Asset {
  constructor(uri: Input<string>);
  readonly uri: Input<string>;
}

/** A tree of files. */
export abstract class Archive {
  #private;
}

/** An archive of assets and other archives, by their names in it. */
export class AssetArchive extends Archive {
  constructor(assets: Input<Readonly<Record<string, Input<Asset | Archive>>>>);
  readonly assets: Input<Readonly<Record<string, Input<Asset | Archive>>>>;
}

/** An archive read from a folder or an archive file. */
export class FileArchive extends Archive {
  constructor(path: Input<string>);
  readonly path: Input<string>;
}

/** An archive fetched from a URI. */
export class RemoteArchive extends Archive {
  constructor(uri: Input<string>);
  readonly uri: Input<string>;
}
