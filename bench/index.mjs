// Prints the tables of docs/benchmark.md. Arguments choose parts: cli, growth, stacks, browser.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fail } from "../scripts/run.mjs";
import { benchBrowser } from "./browser.mjs";
import { benchCli } from "./cli.mjs";
import { benchGrowth } from "./growth.mjs";
import { RUNS } from "./measure.mjs";
import { benchStacks } from "./stacks.mjs";

const PARTS = { cli: benchCli, growth: benchGrowth, stacks: benchStacks, browser: benchBrowser };

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!chosen.every((name) => Object.hasOwn(PARTS, name))) fail(`The parts are: ${Object.keys(PARTS).join(", ")}.`);

const folder = mkdtempSync(join(tmpdir(), "whyplan-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

console.log(`Medians of ${RUNS} runs. Node ${process.version}, ${cpus().length} cores, ${cpus()[0]?.model}.\n`);
for (const name of chosen) await PARTS[name](folder);
