import { join } from "node:path";
import { writeFiles } from "./inputs.mjs";
import { explain, measureNode, ms, printTable, times } from "./measure.mjs";
import { stackChain, stackFan, wideReader } from "./stack-shapes.mjs";

/** The smallest size stands for what any run costs. */
const SIZES = [3, 33, 303];

const write = (folder, files) => writeFiles(folder, Object.fromEntries(files.map(({ name, text }) => [name, text])));

/** How the time of `explain` grows with the number of stacks that read each other. */
export function benchStacks(folder) {
  const rows = Object.entries({
    "Each reads the one before": stackChain,
    "All read the first": stackFan,
    "Two stacks, 900 → 9,000 more instances": wideReader,
  }).map(([name, make]) => {
    const commands = SIZES.map((size) => explain(write(join(folder, make.name, String(size)), make(size))));
    const [base, small, large] = measureNode(commands).map((result) => result.ms);
    return [name, `${ms(small)} → ${ms(large)}`, times(large - base, small - base)];
  });
  printTable(["30 → 300 more stacks", "Time", "Growth without start-up"], rows);
}
