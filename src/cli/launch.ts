#!/usr/bin/env node
// Runs the command line from V8's compiled code, which the build keeps beside each script. Compiling would otherwise
// take most of the time that a small plan needs. V8 refuses the code of another version, and then compiles as usual.
import { createRequire } from "node:module";
import { loaderOf, type Part } from "../model/parts.ts";

// Importing Node's own modules would load all of their optional parts too.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync, writeFileSync }: typeof import("node:fs") = require("node:fs");
const { join }: typeof import("node:path") = require("node:path");
const { Script }: typeof import("node:vm") = require("node:vm");

// A run is over before V8's most thorough optimising pays off, and that work takes a core from the run itself.
// Most of what it allocates lives to the end, so the young heap grows in one step.
// Node's own modules have compiled code that fits only the default flags, so they are loaded first.
for (const name of ["events", "net", "util"]) require(`node:${name}`);
const FLAGS = "--no-turbo-inlining --wasm-tiering-budget=100000000 --semi-space-growth-factor=16";
/** V8 prints an error for a flag that it no longer has. */
const LAST_NODE_WITH_FLAGS = 26;
if (Number.parseInt(process.versions.node, 10) <= LAST_NODE_WITH_FLAGS) require("node:v8").setFlagsFromString(FLAGS);

const scripts = new Map<string, InstanceType<typeof Script>>();
const folder = join(import.meta.dirname, "cli");
/** The build writes only ASCII, which needs no decoding. */
const builtText = (name: string): string => readFileSync(join(folder, name), "latin1");

function partAt(path: string): Part {
  if (!path.startsWith("./")) return (_exports, _require, module) => Object.assign(module, { exports: require(path) });
  const filename = join(folder, path);
  const cache = `${filename}.v8`;
  const script = new Script(`(function (__filename, exports, require, module) {${builtText(path)}\n})`, {
    filename,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  scripts.set(cache, script);
  return script.runInThisContext().bind(undefined, filename);
}

if (process.env.WHYPLAN_KEEP_COMPILED)
  process.on("exit", () => {
    for (const [cache, script] of scripts) writeFileSync(cache, script.createCachedData());
  });
globalThis.whyplanData = builtText;
loaderOf((path) => {
  whyplanParts[path] = partAt(path);
})("./main.js");
