import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

/** Builds the CLI and the library with all that they use, so that the package needs no dependencies. */
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true },
  // This build of the YAML library is made of ES modules, so it loads faster and what is unused is left out.
  resolve: { alias: { yaml: fileURLToPath(new URL("node_modules/yaml/browser/index.js", import.meta.url)) } },
  build: {
    ssr: true,
    // Node reads all of this code on every run, so less of it starts sooner.
    minify: true,
    target: "node20",
    outDir: "dist/node",
    emptyOutDir: false,
    rolldownOptions: {
      input: { whyplan: "src/cli/main.ts", library: "src/library.ts" },
      output: { entryFileNames: "[name].js", chunkFileNames: "part-[name].js" },
      // The HCL parser's loader has an `eval` on a path that is never taken.
      checks: { eval: false },
    },
  },
});
