import { execFile } from "node:child_process";
import { join } from "node:path";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { oneFile } from "./scripts/one-file.mjs";

/** Lets "Download page" work under `npm start`, where the app is not one file. */
function oneFileOnRequest(): Plugin {
  return {
    name: "one-file-on-request",
    configureServer({ middlewares, config: { root } }): void {
      middlewares.use("/one-file", (_request, response) => {
        // The server has set NODE_ENV, which would make this a development build.
        const env = { ...process.env, NODE_ENV: "production" };
        const options = { env, maxBuffer: Number.POSITIVE_INFINITY };
        execFile(process.execPath, [join(root, "scripts/print-app.mjs")], options, (error, html) => {
          response.writeHead(error ? 500 : 200, { "content-type": "text/plain; charset=utf-8" }).end(html);
        });
      });
    },
  };
}

export default defineConfig({
  plugins: [react(), tailwindcss(), oneFile(), oneFileOnRequest()],
  // The app is one file, so it inlines what it takes from public/, and nothing is copied beside it.
  publicDir: false,
  assetsInclude: ["**/*.tfplan", "**/*.tfstate"],
  // The scan does not look into workers by itself, and a late find reloads the page under a dropped plan.
  optimizeDeps: { entries: ["index.html", "src/app/**/*.worker.ts"] },
  // The CLI is built into the same folder.
  build: { emptyOutDir: false },
});
