import fc from "fast-check";
import { expect, it } from "vitest";
import { fixtureFile, fixtureFolder } from "../../fixtures/load.ts";
import { previewer } from "../library.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 1);

const withText = (files, path, edit) =>
  files.map((file) => (file.name === path ? { name: path, bytes: Buffer.from(edit(textOf(file))) } : file));
const textOf = ({ bytes }) => new TextDecoder().decode(bytes);

/** What a reader does: types into a string or a number, or deletes an argument. */
const EDITS = [
  [/(?<=[=[,] ?"[^"$\n]*)"/g, 'x"'],
  [/(?<== )\d+$/gm, "2"],
  [/^ +\w+ *= *[^{[(<\n]+$/gm, ""],
];

function withEdit(files, choice) {
  const sources = files.filter(({ name }) => /\.tf(vars)?$/.test(name));
  const places = sources.flatMap((file) =>
    EDITS.flatMap(([pattern, typed]) => Array.from(textOf(file).matchAll(pattern), (match) => [file, match, typed])),
  );
  const [{ name }, match, typed] = places[choice % places.length];
  return withText(
    files,
    name,
    (text) => text.slice(0, match.index) + typed + text.slice(match.index + match[0].length),
  );
}

const answer = (predict, files) => predict(files).then(JSON.stringify, ({ message }) => message);
const previewerOf = (name) => previewer(fixtureFile(`${name}/plan.tfplan`).bytes, { values: "all" });

it.each([
  "aws/shop-pr",
  "aws/deferred-module-depends-on",
  "features/secrets",
  "features/moved",
  "features/count-shift",
  "features/replace-reasons",
  "features/create-before-destroy-spreads",
  "proof/default-tags",
  "proof/files",
  "causal/04-garnet",
])("a prediction of %s after other ones is the same as a first one", async (name) => {
  const [original, predict] = [fixtureFolder(`${name}/after`), await previewerOf(name)];
  const edits = fc.sample(fc.nat(), { seed: SEED, numRuns: 4, unbiased: true });
  const first = await answer(predict, original);
  const answers = new Set([first]);
  let files = original;
  for (const edit of edits) {
    files = withEdit(files, edit);
    const further = await answer(predict, files);
    expect(further).toBe(await answer(await previewerOf(name), files));
    answers.add(further);
  }
  expect(answers.size).toBeGreaterThan(1);
  expect(await answer(predict, original)).toBe(first);
});

it("sees an edit to a file that a function or a data source reads", async () => {
  const name = "features/template-file-edited";
  const [original, predict] = [fixtureFolder(`${name}/after`), await previewerOf(name)];
  await predict(original);
  const template = withText(original, "app.conf.tftpl", () => "listen on ${port} at dawn");
  expect(await answer(predict, template)).toContain("listen on 80 at dawn");
  const version = withText(template, "VERSION", () => "9.8.7\n");
  expect(await answer(predict, version)).toContain('"input":"9.8.7"');
});

it("does not keep what the real plan knew of an unknown that is edited", async () => {
  const [original, predict] = [
    fixtureFolder("claims/unknown-prefix/after"),
    await previewerOf("claims/unknown-prefix"),
  ];
  const { stacks } = await predict(withText(original, "main.tf", (text) => text.replace('"old-$', '"new-$')));
  expect(JSON.stringify(stacks[0].instances)).not.toContain('"prefix":"old-"');
  expect(stacks[0].undecided).toEqual(["terraform_data.when_old"]);
  expect(stacks[0].findings).toEqual([]);
});

it("masks a change that it has shown before, once an edit elsewhere makes its value a secret", async () => {
  const value = "Zq81hT0aPx5Lm3Vb77Hs4K";
  const sourceWith = (variable) => [
    { name: "main.tf", bytes: Buffer.from(`resource "terraform_data" "copy" {\n  input = "${value}"\n}\n`) },
    { name: "other.tf", bytes: Buffer.from(variable) },
  ];
  const predict = await previewerOf("features/empty");
  expect(await answer(predict, sourceWith(""))).toContain(value);
  const marked = await answer(predict, sourceWith(`variable "a" {\n  default = "${value}"\n  sensitive = true\n}\n`));
  expect(marked).toContain("terraform_data.copy");
  expect(marked).not.toContain(value);
});
