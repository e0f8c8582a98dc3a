export {
  Archive,
  Asset,
  AssetArchive,
  FileArchive,
  FileAsset,
  RemoteArchive,
  RemoteAsset,
  StringAsset,
} from "./asset.js";
export * as config from "./config.js";
export * as log from "./log.js";
export { all, format, join, json, literal, pick, secret, unsecret, untyped } from "./output.js";
export { Component, CustomResource, ProviderResource, Resource } from "./resource.js";
export { env, output, project, StackReference, stack } from "./stack.js";
