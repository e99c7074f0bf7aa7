import { defineConfig } from "vite";

/** Builds the CLI and the library with all that they use, so that the package needs no dependencies. */
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true },
  build: {
    ssr: true,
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
