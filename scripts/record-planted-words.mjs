// Plants random words in every kind of file and expression, and records what Terraform makes of an edit beside them.
// src/share/planted-words.test.ts reads the records. Needs `terraform`, with the providers local and archive.
//   node scripts/record-planted-words.mjs [SEED...]     PLANTED_WORDS names another folder to write to
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { BYSTANDERS, HIDING_USES, HOLDERS, PRINTING_USES, ROUTES, UNKNOWN_USES } from "./planted-words/parts.mjs";
import { fail, root } from "./run.mjs";

const FOLDER = process.env.PLANTED_WORDS ?? join(root, "fixtures/planted-words");
const SEEDS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 2, 3];
const USES = { ...PRINTING_USES, ...HIDING_USES, ...UNKNOWN_USES };

/** Every use comes twice, with a random holder and route, and every bystander once. */
function plantingsOf(seed) {
  const uses = [...Object.keys(USES), ...Object.keys(USES)];
  const dealt = (parts) => {
    const names = uses.map((_, at) => Object.keys(parts)[at % Object.keys(parts).length]);
    return fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), {
      seed: seed + names[1].length,
      numRuns: 1,
    })[0];
  };
  const [holders, routes] = [dealt(HOLDERS), dealt(ROUTES)];
  const plantings = [
    ...uses.map((use, at) => ({ holder: holders[at], route: routes[at], use })),
    ...Object.keys(BYSTANDERS).map((bystander) => ({ bystander })),
  ];
  // Lower-case letters alone, so that nothing about a word itself suggests a secret.
  const letters = fc.noBias(fc.string({ unit: fc.constantFrom(..."bcdfghjklmnqrtvxz"), minLength: 10, maxLength: 10 }));
  const words = fc.sample(letters, { seed, numRuns: plantings.length * 20 });
  return plantings.map((planting, at) => {
    const [before, after, ...spare] = words.slice(at * 20, at * 20 + 20);
    return { ...planting, id: `p${at}`, edited: { before, after }, spare, unchanged: [] };
  });
}

/** The text of each file, by its path from the folder that holds both stacks. */
function filesOf(plantings, side) {
  const files = { "main/main.tf": `resource "terraform_data" "replaced" { triggers_replace = "${side}" }\n` };
  const add = (file, text) => {
    const path = join("main", file);
    files[path] = `${files[path] ?? ""}${text}\n`;
  };
  for (const planting of plantings) {
    const { id, holder, route, use, bystander, edited, spare } = planting;
    let [words, locals] = [0, 0];
    const local = (expression) => {
      add("main.tf", `locals {\n  ${id}_${++locals} = ${expression}\n}`);
      return `local.${id}_${locals}`;
    };
    const p = { id, value: edited[side], isAfter: side === "after", word: () => spare[words++], add, local };
    if (bystander) BYSTANDERS[bystander](p);
    else USES[use](p, ROUTES[route](p, HOLDERS[holder](p)));
    planting.unchanged = spare.slice(0, words);
  }
  return files;
}

function record(seed, folder) {
  const plantings = plantingsOf(seed);
  const [before, after] = [filesOf(plantings, "before"), filesOf(plantings, "after")];
  const write = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
  };
  const terraform = (stack, command, ...args) => {
    const run = spawnSync("terraform", [command, "-no-color", ...args], { cwd: join(folder, stack), encoding: "utf8" });
    if (run.status !== 0 && !run.stderr?.includes("local-exec")) fail(run.error?.message ?? run.stderr);
    return run.stdout + run.stderr;
  };
  write(before);
  for (const stack of ["up", "main"]) {
    terraform(stack, "init");
    terraform(stack, "apply", "-auto-approve");
  }
  write(after);
  const plans = ["up", "main"].map((stack) => ({
    printed: terraform(stack, "plan", "-out=plan.tfplan"),
    saved: readFileSync(join(folder, stack, "plan.tfplan"), "base64"),
    json: terraform(stack, "show", "-json", "plan.tfplan"),
  }));
  const applyLog = terraform("main", "apply", "plan.tfplan");
  const shows = (use) => (use in PRINTING_USES ? "must" : use in HIDING_USES ? "never" : "may");
  const planted = plantings.map(({ spare: _, ...planting }) => ({ ...planting, showsEdited: shows(planting.use) }));
  return { planted, before, after, up: plans[0], main: plans[1], applyLog };
}

mkdirSync(FOLDER, { recursive: true });
for (const seed of SEEDS) {
  const folder = mkdtempSync(join(tmpdir(), "whyplan-planted-"));
  writeFileSync(join(FOLDER, `${seed}.json.gz`), gzipSync(JSON.stringify(record(seed, folder))));
  rmSync(folder, { recursive: true });
}
