export type { Bytes } from "./json.js";
export { Board, type BoardOptions } from "./board.js";
export {
  Engine,
  type EngineOptions,
  type FileOptions,
  type GameFile,
  type Options,
  type WriteOptions,
  type WrittenFile,
} from "./engine.js";
export { FlipfiveError } from "./error.js";
export type {
  Method,
  Params,
  PositionFields,
  Progress,
  RequestOptions,
  Result,
  SyncMethod,
} from "./methods.js";
export type * from "./schema.js";
