import { readFileSync } from "node:fs";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { whyplan } from "../../../fixtures/cli.ts";
import { filesUnder, fixtureFile, fixtureFolder, fixturePath } from "../../../fixtures/load.ts";
import { scratchRepository } from "../../../fixtures/repository.ts";
import { itemsOf } from "../../model/input-set.ts";
import { openFiles, openSet } from "../index.ts";

const file = (name, content) => ({ name, bytes: Buffer.from(content) });
const fixture = (path, name = path.split("/").at(-1)) => ({ ...fixtureFile(path), name });
const folder = (path, name) => fixtureFolder(path).map((one) => ({ ...one, name: `${name}/${one.name}` }));
const [dev, prod] = ["dev", "prod"].map((name) => fixture(`inputs/promotion/${name}.tfplan`, "plan.tfplan"));
const [before, after] = [folder("inputs/promotion/before", "x"), folder("inputs/promotion/after", "y")];
const PROTECT = "protect: [{ type: terraform_data }]";
const zip = (files) => file("artifact.zip", zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]))));
const editsIn = ({ review }) =>
  review.stacks.map(({ causes }) =>
    causes.flatMap(({ edited }) => edited?.map((one) => `${one.file}:${one.line}`) ?? "?").join(),
  );
const oneByOne = (drops, options) => openSet({ items: drops.flatMap(itemsOf), names: {} }, options);

function promotion() {
  const repository = scratchRepository();
  for (const side of ["before", "after"]) {
    repository.copy(`inputs/promotion/${side}`);
    repository.commit();
  }
  return { ...repository, diff: file("pasted text", repository.git("diff", "main")) };
}

test("a review is the same in whatever order, and in however many drops, its inputs come", async () => {
  const series = ["first.txt", "first.tfplan", "second.tfplan", "state.json"].map((name) => [
    fixture(`inputs/series/${name}`),
  ]);
  const applied = ["first.tfplan", "apply.txt", "next.tfplan"].map((name) => [fixture(`applied/${name}`)]);
  const sets = [
    [[dev], [prod], before, after, [file(".whyplan.yml", PROTECT)]],
    series.slice(1),
    series.slice(0, 2),
    applied,
  ];
  const outcome = ({ review, previous }) => [
    review.stacks.toSorted((a, b) => a.detail.name.localeCompare(b.detail.name)),
    previous?.opened.review.stacks.map(({ detail }) => [detail.name, detail.apply?.result]),
  ];
  for (const drops of sets) {
    const together = outcome(await openFiles(drops.flat()));
    const orders = fc.shuffledSubarray(drops, { minLength: drops.length });
    const isSame = async (order) => void expect(outcome(await oneByOne(order))).toEqual(together);
    await fc.assert(fc.asyncProperty(orders, isSame), { seed: 27, numRuns: 6 });
  }
});

test("each plan gets its own root module on both sides, whatever the folders are called", async () => {
  const opened = await openFiles([dev, prod, ...before, ...after]);
  expect(editsIn(opened)).toEqual(["terraform.tfvars:2", "main.tf:7"]);
  expect(opened.review.stacks.map(({ detail }) => detail.name)).toEqual(["dev", "prod"]);
  expect(opened.uses[1]).toMatchObject({ source: { label: "y/envs/prod/" }, earlier: { label: "x/envs/prod/" } });
  expect(editsIn(await openFiles([prod, ...folder("inputs/promotion/before", "before")]))).toEqual(["main.tf:7"]);
});

test("another environment is not taken for the earlier configuration, and a role overrules the content", async () => {
  const [now, other] = [
    folder("inputs/promotion/after/envs/prod", "prod"),
    folder("inputs/promotion/before/envs/dev", "dev"),
  ];
  const items = itemsOf([prod, ...now, ...other]);
  expect((await openSet({ items, names: {} })).unused).toMatchObject([{ item: items[2].id, why: "no-match" }]);
  items[2].role = "earlier";
  expect((await openSet({ items, names: {} })).uses[0].earlier.label).toBe("dev/");
});

test("the folder of the last push is not taken for the base of the next", async () => {
  const push = (name, side, plan) => [
    ...folder(`inputs/promotion/${side}/envs/prod`, name),
    fixture(plan, `${name}/tfplan`),
  ];
  const { uses } = await oneByOne([
    push("a", "before", "inputs/promotion/prod.tfplan"),
    push("b", "after", "inputs/series/first.tfplan"),
  ]);
  expect(uses).toMatchObject([{ plan: { label: "b/tfplan" }, previous: { label: "a/tfplan" }, earlier: undefined }]);
});

test("a repository gives each project of an Atlantis comment its source", async () => {
  const part = (name, at) =>
    `### ${at + 1}. dir: \`envs/${name}\` workspace: \`default\`\n\`\`\`diff\n${readFileSync(fixturePath(`inputs/promotion/${name}.txt`))}\`\`\`\n`;
  const comment = file("pasted text", `Ran Plan for 2 projects:\n${["dev", "prod"].map(part).join("")}`);
  expect(editsIn(await openFiles([comment, ...before, ...after]))).toEqual(["terraform.tfvars:2", "main.tf:7"]);
});

test("an archive brings its settings and its earlier configuration, also to the command line", async () => {
  const packed = zip([prod, file(".whyplan.yml", PROTECT), ...folder("inputs/promotion/before", "before")]);
  const { stdout } = whyplan(["explain", "-", "--format", "json"], { input: packed.bytes });
  for (const opened of [await openFiles([packed]), { review: JSON.parse(stdout) }])
    expect([editsIn(opened), opened.review.stacks[0].findings.map(({ rule }) => rule)]).toEqual([
      ["main.tf:7"],
      ["protected"],
    ]);
});

test("a log in a folder gives the outcomes, unless it is of another run", async () => {
  const resultWith = async (plan) =>
    (await openFiles([fixture(plan, "ci/tfplan"), fixture("applied/apply.txt", "ci/out.txt")])).review.stacks[0].detail
      .apply?.result;
  expect([await resultWith("applied/first.tfplan"), await resultWith("inputs/series/first.tfplan")]).toEqual([
    "failed",
    undefined,
  ]);
});

test("asks for the files that a saved plan does not hold, and takes them loose", async () => {
  const earlier = folder("inputs/promotion/before", "before");
  expect((await openFiles([dev, ...earlier])).review.stacks[0].detail.problems.join()).toContain(".tfvars");
  expect(
    editsIn(await openFiles([dev, ...earlier, fixture("inputs/promotion/after/envs/dev/terraform.tfvars")])),
  ).toEqual(["terraform.tfvars:2"]);
});

test("a diff is undone on each plan's source, and refused where it does not fit", async () => {
  const { diff, top, copy, write } = promotion();
  expect(editsIn(await openFiles([prod, diff]))).toEqual(["main.tf:7"]);
  expect(editsIn(await openFiles([dev, prod, diff, ...after]))).toEqual(["terraform.tfvars:2", "main.tf:7"]);
  // The edit to prod fits dev too, but is not what changes dev.
  expect(editsIn(await openFiles([dev, diff]))).not.toContain("");

  copy("inputs/promotion/prod.tfplan", "envs/prod/tfplan");
  const explain = (text) => {
    write("pr.diff", text);
    return whyplan(["explain", "envs/prod/tfplan", "--before", "pr.diff", "--format", "json"], { cwd: top });
  };
  expect(editsIn({ review: JSON.parse(explain(diff.bytes).stdout) })).toEqual(["main.tf:7"]);
  expect(explain(`${diff.bytes}`.replace("image-v2", "image-v3")).stderr).toMatch(/does not fit.*envs\/prod\/main\.tf/);
});

test("a checkout is compared with the branch that is chosen, packed or not", async () => {
  const { top, git } = promotion();
  const editsAgainst = async (baseBranch) => {
    const all = filesUnder(top).map((one) => ({ ...one, name: `repo/${one.name}` }));
    const [own, files] = [
      all.filter(({ name }) => name.includes("/.git/")),
      all.filter(({ name }) => !name.includes("/.git/")),
    ];
    const [plan, checkout] = itemsOf([prod, ...files]);
    const items = [
      plan,
      { ...checkout, baseBranch, git: own.map(({ name, bytes }) => ({ name, read: async () => bytes })) },
    ];
    return editsIn(await openSet({ items, names: {} }));
  };
  expect(await editsAgainst()).toEqual(["main.tf:7"]);
  git("gc", "--quiet");
  expect([await editsAgainst("main"), await editsAgainst("topic")]).toEqual([["main.tf:7"], [""]]);
});
