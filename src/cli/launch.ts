#!/usr/bin/env node
// Runs the command line from V8's compiled code, which the build keeps beside each script. Compiling would otherwise
// take most of the time that a small plan needs. V8 refuses the code of another version, and then compiles as usual.
import { createRequire } from "node:module";

// Importing Node's own modules would load all of their optional parts too.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync, writeFileSync }: typeof import("node:fs") = require("node:fs");
const { dirname }: typeof import("node:path") = require("node:path");
const { Script }: typeof import("node:vm") = require("node:vm");

const modules = new Map<string, { exports: unknown }>();
const scripts = new Map<string, InstanceType<typeof Script>>();
const folder = dirname(require.resolve("./cli/main.cjs"));

function load(name: string): unknown {
  if (!name.startsWith("./")) return require(name);
  const known = modules.get(name);
  if (known) return known.exports;
  const [module, filename] = [{ exports: {} }, folder + name.slice(1)];
  const cache = `${filename}.v8`;
  modules.set(name, module);
  const script = new Script(`(function (exports, require, module, __filename) {${readFileSync(filename, "utf8")}\n})`, {
    filename,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  scripts.set(cache, script);
  script.runInThisContext()(module.exports, load, module, filename);
  return module.exports;
}

if (process.env.WHYPLAN_KEEP_COMPILED)
  process.on("exit", () => {
    for (const [cache, script] of scripts) writeFileSync(cache, script.createCachedData());
  });
load("./main.cjs");
