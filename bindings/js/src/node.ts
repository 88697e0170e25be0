// Pages often have a `process` too, from a bundler, but not this function.
const isNode = typeof process === "object" && "getBuiltinModule" in process;

/** Node's own modules, if this is Node. They are not imported, so that bundlers never see them. */
export const node = isNode
  ? {
      files: process.getBuiltinModule("node:fs/promises"),
      threads: process.getBuiltinModule("node:worker_threads"),
    }
  : undefined;
