import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const CHARSET = '<meta charset="utf-8">';

/** No directive names a host, so the page and its workers can reach no network. */
function policyFor(html: string): string {
  const scripts = [...html.matchAll(/<script type="module"[^>]*>(.*?)<\/script>/gs)];
  const hashes = scripts.map(([, code = ""]) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
  return [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "font-src data:",
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** Runs after the script is inlined, because the policy holds its hash. */
function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_options, bundle): void {
        const page = bundle["index.html"];
        if (page?.type !== "asset") this.error("The build made no index.html.");
        const html = String(page.source);
        const meta = `<meta http-equiv="Content-Security-Policy" content="${policyFor(html)}">`;
        page.source = html.replace(CHARSET, `${CHARSET}\n    ${meta}`);
      },
    },
  };
}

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
  plugins: [react(), tailwindcss(), viteSingleFile(), contentSecurityPolicy(), oneFileOnRequest()],
  // The app is one file, so it inlines what it takes from public/, and nothing is copied beside it.
  publicDir: false,
  assetsInclude: ["**/*.tfplan", "**/*.tfstate"],
  // The HCL parser's loader has an `eval` on a path that is never taken.
  worker: { format: "iife", rolldownOptions: { checks: { eval: false } } },
  // The scan does not look into workers by itself, and a late find reloads the page under a dropped plan.
  optimizeDeps: { entries: ["index.html", "src/app/**/*.worker.ts"] },
  // The CLI is built into the same folder.
  build: { emptyOutDir: false, modulePreload: false, reportCompressedSize: false },
});
