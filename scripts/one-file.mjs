// Builds the app as one HTML file that starts quickly. The page and its worker are one build, so what they share is in
// the file once. Each chunk stands in an element that the browser does not run, and `src/app/boot` loads it from there.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { build } from "vite";
import { dataApart, PARTS } from "./parts.mjs";
import { root } from "./run.mjs";

const CHARSET = '<meta charset="utf-8">';
const WORKER = "?worker&inline";

const CONFIG = {
  build: {
    assetsInlineLimit: () => true,
    chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
    cssCodeSplit: false,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      // The HCL parser's loader has an `eval` on a path that is never taken. The CLI gains by the dynamic imports.
      checks: { eval: false, ineffectiveDynamicImport: false },
      transform: { define: { "import.meta": "{}" } },
      output: PARTS,
    },
  },
};

/** No directive names a host, so the page and its workers can reach no network. */
function policyFor(scripts) {
  const hashes = scripts.map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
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

/** For code and JSON alike: in both, these can stand only where an escape means the same. */
const safeInScript = (text) => text.replace(/<(?=\/script|!--)/gi, "\\u003c");
const inert = (attributes, text) => `<script type="text/plain" ${attributes}>${text}</script>`;

async function bootScript(name) {
  const lib = { entry: join(root, "src/app/boot", name), formats: ["iife"], name: "boot" };
  const [{ output }] = await build({ configFile: false, logLevel: "warn", build: { lib, write: false } });
  return safeInScript(output[0].code);
}

/** The files of a chunk and of all that it may load. */
function reachedFrom(bundle, entry) {
  const files = new Set([entry]);
  for (const file of files)
    for (const next of [...bundle[file].imports, ...bundle[file].dynamicImports]) if (bundle[next]) files.add(next);
  return files;
}

/** V8 compiles a function in brackets at once, and only skims any other. */
function partOf({ fileName, code }, isNeededAtOnce) {
  const part = `function(exports,require,module){${safeInScript(code)}\n}`;
  return `whyplanParts["./${fileName}"]=${isNeededAtOnce ? `(${part})` : part};`;
}

async function scriptsOf(bundle, workerEntry, data) {
  const [ofPage, ofWorker] = ["index.js", workerEntry].map((entry) => reachedFrom(bundle, entry));
  const startsWorker = new Set([workerEntry]);
  for (const file of startsWorker)
    for (const next of bundle[file].imports) if (!next.startsWith("lazy-")) startsWorker.add(next);
  const code = (file) => partOf(bundle[file], startsWorker.has(file) || !ofWorker.has(file));
  const [pageBoot, workerBoot] = await Promise.all(["page.ts", "worker.ts"].map(bootScript));
  const elements = [
    inert("data-worker", workerBoot),
    ...[...ofWorker].map((file) => inert(`id="./${file}" data-worker`, code(file))),
    inert("data-worker", `whyplanLoad("./${workerEntry}");`),
    `<script>${pageBoot}</script>`,
    ...[...ofPage].filter((file) => !ofWorker.has(file)).map((file) => inert(`id="./${file}"`, code(file))),
    ...[...data].sort().map(([name, text]) => inert(`id="${name}" data-file`, safeInScript(text))),
  ];
  return { elements, policy: policyFor([pageBoot, ...[...ofPage].map(code)]) };
}

export function oneFile() {
  const data = new Map();
  let worker;

  const inOneFile = {
    name: "one-file",
    apply: "build",
    enforce: "pre",
    config: () => CONFIG,
    load(id) {
      if (!id.endsWith(WORKER)) return undefined;
      worker = this.emitFile({ type: "chunk", id: id.replace(WORKER, ""), name: "worker", preserveSignature: false });
      return "export default function () { return whyplanWorker(); }";
    },
    // Its loader names its WebAssembly file by a URL, which would put a second copy of it in the bundle.
    transform: {
      filter: { id: /web-tree-sitter\.js$/ },
      handler: (code) => code.replaceAll("import.meta.url", "location.href"),
    },
    generateBundle: {
      order: "post",
      async handler(_options, bundle) {
        const { elements, policy } = await scriptsOf(bundle, this.getFileName(worker), data);
        const page = bundle["index.html"];
        const style = Object.values(bundle).find(({ fileName }) => fileName.endsWith(".css")).source;
        page.source = page.source
          .replace(/\s*<script type="module".*<\/script>/, "")
          .replace(CHARSET, `${CHARSET}\n    <meta http-equiv="Content-Security-Policy" content="${policy}">`)
          .replace(/<link rel="stylesheet".*>/, () => `<style>${style}</style>`)
          .replace("</body>", () => `${elements.join("\n")}\n</body>`);
        for (const file of Object.keys(bundle)) if (file !== "index.html") delete bundle[file];
      },
    },
  };
  return [dataApart(data), inOneFile];
}
