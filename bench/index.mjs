// Prints the tables of docs/benchmark.md. Arguments choose among its parts.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fail } from "../scripts/run.mjs";
import { benchBrowser } from "./browser.mjs";
import { benchCli, benchEarlier } from "./cli.mjs";
import { benchEditing } from "./editing.mjs";
import { benchGraph } from "./graph.mjs";
import { benchGrowth, benchProof } from "./growth.mjs";
import { benchLargest } from "./largest.mjs";
import { benchLenses } from "./lenses.mjs";
import { RUNS } from "./measure.mjs";
import { benchPeers } from "./peers.mjs";
import { benchPreview } from "./preview.mjs";
import { benchStacks } from "./stacks.mjs";

const PARTS = {
  peers: benchPeers,
  cli: benchCli,
  earlier: benchEarlier,
  proof: benchProof,
  preview: benchPreview,
  browser: benchBrowser,
  lenses: benchLenses,
  editing: benchEditing,
  graph: benchGraph,
  "100k": benchLargest,
  growth: benchGrowth,
  stacks: benchStacks,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!chosen.every((name) => Object.hasOwn(PARTS, name))) fail(`The parts are: ${Object.keys(PARTS).join(", ")}.`);

const folder = mkdtempSync(join(tmpdir(), "whyplan-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

console.log(`Medians of ${RUNS} runs. Node ${process.version}, ${cpus().length} cores, ${cpus()[0]?.model}.\n`);
for (const name of chosen) await PARTS[name](folder);
