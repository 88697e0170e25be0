import { defineConfig } from "vite";
import { offline } from "./offline/plugin.ts";

export default defineConfig({
  // Relative URLs, so that the page works in any folder of a host.
  base: "./",
  plugins: [offline()],
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
  server: { fs: { allow: [".", "../bindings/js"] } },
});
