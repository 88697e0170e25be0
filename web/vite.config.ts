import { defineConfig, type Plugin } from "vite";
import { offline } from "./offline/plugin.ts";

/** The local server would compress the engine for each visit, which takes longer than sending it. */
const uncompressedPreview: Plugin = {
  name: "uncompressed-preview",
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, _, next) => {
      delete request.headers["accept-encoding"];
      next();
    });
  },
};

export default defineConfig({
  // Relative URLs, so that the page works in any folder of a host.
  base: "./",
  plugins: [offline(), uncompressedPreview],
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
  server: { fs: { allow: [".", "../bindings/js"] } },
});
