// Builds the service worker, with the list of the page's files written into it.

import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Plugin, transformWithOxc } from "vite";

const SOURCE = join(import.meta.dirname, "service-worker.ts");

export function offline(): Plugin {
  return {
    name: "offline",
    apply: "build",
    async writeBundle({ dir = "dist" }, bundle) {
      const unbundled = await readdir(join(import.meta.dirname, "../public"));
      const files = [...Object.keys(bundle), ...unbundled].sort();
      const hash = createHash("sha256");
      for (const file of files) hash.update(await readFile(join(dir, file)));
      const build = {
        version: hash.digest("hex").slice(0, 16),
        core: files.filter((file) => !file.includes("reversi")),
        deferred: files.filter((file) => file.includes("reversi")),
      };
      const { code } = await transformWithOxc(await readFile(SOURCE, "utf8"), SOURCE);
      const script = `const BUILD = ${JSON.stringify(build)};\n${code}`;
      await writeFile(join(dir, "service-worker.js"), script);
    },
  };
}
