// How the app and the CLI are both cut into parts that start quickly. `src/model/parts.ts` loads them.

import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { root } from "./run.mjs";

const INLINED = "?url&inline";
const TABLE = /\.generated\.json$/;
const DATA = "\0data:";

/** Large, and of no use to most plans. Each is evaluated when one of its exports is first used. */
const LAZY = {
  yaml: /node_modules\/yaml\//,
  re2: /node_modules\/re2js\//,
  csv: /node_modules\/csv-parse\//,
  diff: /node_modules\/diff\//,
  pako: /node_modules\/pako\//,
  fflate: /node_modules\/fflate\//,
  // It makes an error as it loads, and for that error's stack V8 parses the whole script again.
  tar: /node_modules\/modern-tar\//,
  tables: /\.generated\.json\.js$/,
};

/** Scripts, since a module cannot be loaded in the middle of a call, by a worker from `file:`, or from compiled code. */
export const PARTS = {
  format: "cjs",
  strict: true,
  dynamicImportInCjs: false,
  entryFileNames: "[name].js",
  chunkFileNames: "[name].js",
  codeSplitting: { groups: Object.entries(LAZY).map(([name, test]) => ({ name: `lazy-${name}`, test })) },
};

/** One character beyond Latin-1 doubles the size of a script in memory. */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Keeps tables and inlined files out of the scripts, where they would be parsed. `data` gains their texts by name. */
export function dataApart(data) {
  return {
    name: "data-apart",
    apply: "build",
    enforce: "pre",
    async resolveId(source, importer) {
      if (!TABLE.test(source) && !source.endsWith(INLINED)) return undefined;
      const { id } = await this.resolve(source.replace(INLINED, ""), importer);
      return `${DATA}${id}.js`;
    },
    generateBundle(_options, bundle) {
      for (const chunk of Object.values(bundle)) if (chunk.code) chunk.code = inAscii(chunk.code);
    },
    load(id) {
      if (!id.startsWith(DATA)) return undefined;
      const path = id.slice(DATA.length, -".js".length);
      const name = relative(root, path)
        .replace(/^.*node_modules./, "")
        .replace(/[\\/]/g, "-");
      const [text, bytes] = [`whyplanData(${JSON.stringify(name)})`, readFileSync(path)];
      data.set(name, TABLE.test(path) ? bytes.toString() : `data:;base64,${bytes.toString("base64")}`);
      return `export default ${TABLE.test(path) ? `JSON.parse(${text})` : text};`;
    },
  };
}
