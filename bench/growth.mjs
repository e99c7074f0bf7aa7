import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./inputs.mjs";
import { costOfProof, explain, measureNode, ms, printTable, times } from "./measure.mjs";
import { PRINTED_SHAPES } from "./printed.mjs";
import { MANY_EDITS, SHAPES } from "./shapes.mjs";

/** The smallest size stands for what any run costs, which would otherwise flatter the ratio. */
const SIZES = [100, 1_000, 10_000];

const write = (folder, { json, files }) => writeFiles(folder, { ...files, "plan.json": JSON.stringify(json) });

function growth(commands) {
  const [base, small, large] = measureNode(commands).map((result) => result.ms);
  // 9,900 more instances against 900 more is eleven times the work; this scales it to ten.
  return [`${ms(small)} → ${ms(large)}`, times(large, small), times((large - base) / 1.1, small - base)];
}

/** What it costs to prove each cause, where each has an edit of its own. */
export function benchProof(folder) {
  const rows = Object.entries(MANY_EDITS).map(([name, make], index) => {
    const plan = make();
    const undone = Object.entries(plan.files).map(([path, text]) => [path, text.replaceAll("new-", "old-")]);
    const source = write(join(folder, `edits ${index}`), plan);
    const before = writeFiles(join(folder, `edits ${index} before`), Object.fromEntries(undone));
    return [name, ...costOfProof([join(source, "plan.json"), "--source", source], before)];
  });
  printTable(["Plan JSON with `--source`", "Without `--before`", "With `--before`", "Ratio"], rows);
}

/** How the time of `explain` grows from 1,000 instances to 10,000. */
export function benchGrowth(folder) {
  const rows = Object.entries(SHAPES).flatMap(([name, make]) => {
    const folders = SIZES.map((size) => write(join(folder, name, String(size)), make(size)));
    const planIn = (source) => join(source, "plan.json");
    return [
      [`${name}, JSON alone`, ...growth(folders.map((source) => explain(planIn(source))))],
      [`${name}, with source`, ...growth(folders.map((source) => explain(planIn(source), "--source", source)))],
    ];
  });
  const printedRows = Object.entries(PRINTED_SHAPES).map(([name, make]) => {
    const files = SIZES.map((size) => {
      writeFileSync(join(folder, `${name} ${size}.log`), make(size));
      return join(folder, `${name} ${size}.log`);
    });
    return [`${name}, printed`, ...growth(files.map((file) => explain(file)))];
  });
  printTable(["1,000 → 10,000 instances", "Time", "Growth", "Without start-up"], [...rows, ...printedRows]);
}
