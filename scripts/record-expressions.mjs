// Records what `terraform console` makes of each line of fixtures/evaluator/expressions.txt. The evaluator's test
// compares whyplan with that record. Needs `terraform`, and `tofu` for the functions that only OpenTofu has.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

const FOLDER = join(root, "fixtures/evaluator");
const BATCH = 40;

/** @type {(cli: string, args: string[], input?: string) => string} */
const run = (cli, args, input) => execFileSync(cli, args, { cwd: FOLDER, input, encoding: "utf8" });

/** @type {(cli: string) => string[]} */
function functionsOf(cli) {
  const names = Object.keys(JSON.parse(run(cli, ["metadata", "functions", "-json"])).function_signatures);
  return names.filter((name) => !name.includes("::"));
}

/**
 * The JSON of each result, or null for an error. Base64 gets the text through the console's own quoting,
 * and warnings come before it.
 * @type {(cli: string, expressions: string[], ...flags: string[]) => (string | null)[]}
 */
function valuesOf(cli, expressions, ...flags) {
  const attempts = expressions.map((expression) => `try(jsonencode(${expression}), null)`);
  const printed = run(cli, ["console", "-no-color", ...flags], `base64encode(jsonencode([${attempts.join(", ")}]))\n`);
  return JSON.parse(Buffer.from(printed.trimEnd().split("\n").at(-1).slice(1, -1), "base64").toString());
}

/**
 * The console prints the type of a tuple with each item starting on a line of its own.
 * @type {(cli: string, expressions: string[]) => string[]}
 */
function typesOf(cli, expressions) {
  const printed = run(
    cli,
    ["console", "-no-color"],
    `type([${expressions.map((text) => `try(${text}, null)`).join(", ")}])\n`,
  );
  const items = printed
    .slice(printed.search(/^tuple/m))
    .split("\n")
    .slice(1, -2)
    .join("\n")
    .split(/(?<=,)\n(?= {4}[a-z])/);
  if (items.length !== expressions.length) throw new Error(`Cannot read these types:\n${printed}`);
  return items.map((item) => item.replace(/\s+/g, "").replace(/,(?=[\]})]|$)/g, ""));
}

/** @type {(cli: string, expressions: string[]) => [string, object][]} */
function record(cli, expressions) {
  const [values, types] = [valuesOf(cli, expressions), typesOf(cli, expressions)];
  const others = valuesOf(cli, expressions, "-var-file=later.tfvars");
  return expressions.map((expression, at) => [
    expression,
    expression.includes("var.later_") ? { json: values[at], or: others[at] } : { json: values[at], type: types[at] },
  ]);
}

const expressions = readFileSync(join(FOLDER, "expressions.txt"), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"));
const inTerraform = functionsOf("terraform");
const onlyInTofu = functionsOf("tofu").filter((name) => !inTerraform.includes(name));
const cliFor = (/** @type {string} */ text) =>
  onlyInTofu.some((name) => text.includes(`${name}(`)) ? "tofu" : "terraform";

const results = ["terraform", "tofu"].flatMap((cli) => {
  const own = expressions.filter((expression) => cliFor(expression) === cli);
  const batches = Array.from({ length: Math.ceil(own.length / BATCH) }, (_, at) =>
    own.slice(at * BATCH, (at + 1) * BATCH),
  );
  return batches.flatMap((batch) => record(cli, batch));
});
const versions = ["terraform", "tofu"].map((cli) => run(cli, ["version"]).split("\n")[0]);
const lines = results.map(([expression, result]) => `    ${JSON.stringify(expression)}: ${JSON.stringify(result)}`);
writeFileSync(
  join(FOLDER, "recorded.json"),
  `{\n  "versions": ${JSON.stringify(versions)},\n  "functions": ${JSON.stringify([...inTerraform, ...onlyInTofu])},\n  "results": {\n${lines.join(",\n")}\n  }\n}\n`,
);
console.log(`Recorded ${results.length} expressions.`);
