// Prints the time of a first prediction, and of five more that each follow one edit to main.tf.
//   node bench/preview-again.mjs PLAN FOLDER OLD NEW
// Each edit puts NEW in place of OLD, with its own number in place of the N.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { previewer } from "../dist/node/library.js";

const [plan, folder, old, replacement] = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .map((path) => ({ name: relative(folder, path), bytes: readFileSync(path) }));

function withEdit(number) {
  const edit = (bytes) => Buffer.from(String(bytes).replace(old, replacement.replace("N", number)));
  return files.map(({ name, bytes }) => ({ name, bytes: name === "main.tf" ? edit(bytes) : bytes }));
}

let start = performance.now();
const predict = await previewer(readFileSync(plan));
const durations = [];
for (const sources of [files, ...[20, 21, 22, 23, 24].map(withEdit)]) {
  await predict(sources);
  const planned = performance.getEntriesByName("whyplan:planned").at(-1).startTime;
  durations.push({ plan: planned - start, review: performance.now() - start });
  start = performance.now();
}
console.log(JSON.stringify(durations));
