// Builds the app as one HTML file that starts quickly. The page and its worker are one build, so what they share is in
// the file once. Each chunk stands in an element that the browser does not run, and `src/app/boot` loads it from there.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "vite";
import { root } from "./run.mjs";

const CHARSET = '<meta charset="utf-8">';
const WORKER = "?worker&inline";
const INLINED = "?url&inline";
const TABLE = /\.generated\.json$/;
const DATA = "\0data:";

/** Large, and of no use to most plans. See `ON_FIRST_USE` in `src/app/boot/parts.ts`. */
const LAZY = { yaml: /node_modules\/yaml\//, re2: /node_modules\/re2js\//, tables: /\.generated\.json\.js$/ };

const CONFIG = {
  // The scripts are not modules: a module cannot be loaded in the middle of a call, nor by a worker from `file:`.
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
      output: {
        format: "cjs",
        strict: true,
        dynamicImportInCjs: false,
        // One character beyond Latin-1 doubles the size of a script in memory.
        charset: "ascii",
        entryFileNames: "[name].js",
        chunkFileNames: "[name].js",
        codeSplitting: { groups: Object.entries(LAZY).map(([name, test]) => ({ name: `lazy-${name}`, test })) },
      },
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

  function dataModule(path) {
    const name = relative(root, path)
      .replaceAll("\\", "/")
      .replace(/^.*node_modules\//, "");
    const text = `whyplanData(${JSON.stringify(name)})`;
    const bytes = readFileSync(path);
    data.set(name, TABLE.test(path) ? bytes.toString() : `data:;base64,${bytes.toString("base64")}`);
    return `export default ${TABLE.test(path) ? `JSON.parse(${text})` : text};`;
  }

  return {
    name: "one-file",
    apply: "build",
    enforce: "pre",
    config: () => CONFIG,
    async resolveId(source, importer) {
      const isData = TABLE.test(source) || source.endsWith(INLINED);
      if (!isData) return undefined;
      const { id } = await this.resolve(source.replace(INLINED, ""), importer);
      return `${DATA}${id}.js`;
    },
    load(id) {
      if (id.startsWith(DATA)) return dataModule(id.slice(DATA.length, -".js".length));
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
}
