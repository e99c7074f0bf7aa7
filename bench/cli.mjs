import { input } from "./inputs.mjs";
import { costOfProof, explain, measureNode, megabytes, ms, printTable, times } from "./measure.mjs";

const FLOOR = 'JSON.parse(require("node:fs").readFileSync(process.argv[1], "utf8"))';

/** `explain` on the 10k plan, against a process that only reads and parses its JSON. */
export function benchCli(folder) {
  const [json, saved] = [input(folder, "10k.json"), input(folder, "10k.tfplan")];
  const commands = {
    "Floor: read and `JSON.parse`": ["--eval", FLOOR, json],
    "`explain`, plan JSON": explain(json),
    "`explain`, saved plan": explain(saved),
    "`explain --format json`, plan JSON": explain(json, "--format", "json"),
    "`explain --format json`, saved plan": explain(saved, "--format", "json"),
  };
  const results = measureNode(Object.values(commands));
  const [floor] = results;
  printTable(
    ["10,002 instances", "Time", "Of the floor", "Peak memory", "Of the floor"],
    Object.keys(commands).map((name, index) => {
      const { ms: time, megabytes: peak } = results[index];
      return [name, ms(time), times(time, floor.ms), megabytes(peak), times(peak, floor.megabytes)];
    }),
  );
}

/** What an earlier configuration adds to `explain`. It has the plan's edits undone, so every cause is proved. */
export function benchEarlier(folder) {
  const before = input(folder, "10k.before");
  const plans = {
    "`explain`, plan JSON with `--source`": [input(folder, "10k.json"), "--source", input(folder, "10k.source")],
    "`explain`, saved plan": [input(folder, "10k.tfplan")],
  };
  const rows = Object.entries(plans).map(([name, args]) => [name, ...costOfProof(args, before)]);
  printTable(["10,002 instances", "Without `--before`", "With `--before`", "Ratio"], rows);
}
