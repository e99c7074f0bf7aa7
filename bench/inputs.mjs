// The benchmark's inputs, each written when it is first needed. To write some for profiling:
//   node bench/inputs.mjs 10k.json 10k.tfplan 10k.source 10k.before 100k.tfplan

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fail, root } from "../scripts/run.mjs";
import { earlierSourceFiles, planJson, savedPlan, sourceFiles } from "./large-plans.mjs";

const NAME = /^(?:(?:100|1k|10k)\.json|(?:1k|10k|100k)\.(?:(?:data\.)?tfplan|source|before))$/;

/** It has no instance, so the plan stays true to its source. But whyplan must search the state to learn that. */
const DATA_BLOCK = '\ndata "terraform_remote_state" "none" {\n  count   = 0\n  backend = "local"\n}\n';

/** Writes files, given by their paths, under a folder. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/**
 * The path of an input, such as `10k.json`. `10k.source` is the plan's folder, `10k.before` is its earlier folder, and
 * `10k.data.tfplan` is the saved plan with a data block.
 */
export function input(folder, name) {
  const [path, [size, kind]] = [join(folder, name), name.split(".")];
  if (existsSync(path)) return path;
  if (kind === "source") writeFiles(path, sourceFiles(size));
  else if (kind === "before") writeFiles(path, earlierSourceFiles(size));
  else
    writeFiles(folder, {
      [name]: kind === "json" ? planJson(size) : savedPlan(size, kind === "data" ? DATA_BLOCK : ""),
    });
  return path;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const names = process.argv.slice(2);
  if (names.length === 0 || !names.every((name) => NAME.test(name))) {
    fail("Name the inputs, such as: 10k.json 10k.tfplan 10k.source 10k.before 100k.tfplan");
  }
  for (const name of names) console.log(input(join(root, "bench/generated"), name));
}
