import { expect, test } from "vitest";
import { fixturePath } from "../../../fixtures/load.ts";
import { scratchRepository } from "../../../fixtures/repository.ts";
import { reviewText } from "../../report/terminal/index.ts";
import { openArguments } from "../inputs.ts";

async function reviewIn(repository, name, base = "main") {
  const plan = fixturePath(`claims/${name}/plan.tfplan`);
  const { review } = await openArguments([plan], { source: repository.top, base }, {});
  const [stack] = review.stacks;
  const place = ({ file, line }) => `${file}:${line}`;
  return {
    stack,
    text: reviewText(review, { colour: false, width: 1000 }),
    causes: stack.causes.map(({ edited, detail }) =>
      [edited ? edited.map(place).join() || "clear" : detail.untied, detail.diagnosis?.kind].join(" ").trim(),
    ),
    idle: stack.idleEdits.map(place),
    others: (stack.detail.otherEdits ?? []).map((edit) => `${place(edit)} ${edit.detail.reason}`),
  };
}

/** Commits each side of a case in turn: the first on `main`, the rest on the branch. */
function repositoryOf(name, ...sides) {
  const repository = scratchRepository();
  for (const side of sides) {
    repository.git("rm", "-r", "--ignore-unmatch", ".");
    repository.copy(`claims/${name}/${side}`);
    repository.commit();
  }
  return repository;
}

test.each([
  ["imported-then-updated", { causes: ["main.tf:14"], idle: [], others: ["main.tf:6 needed"] }],
  ["cbd-singleton-removed", { causes: ["main.tf:11"] }],
  ["proof-promotion", { causes: ["envs/prod/image.tfvars:1"], idle: [] }],
  ["proof-unedited-line", { causes: ["z.auto.tfvars:1"], idle: [], others: ["prod.auto.tfvars:1 together"] }],
  ["proof-ephemeral", { causes: ["terraform.tfvars:2"], idle: [], others: [] }],
  ["proof-var-dropped", { causes: ["variable"] }],
  ["proof-stale-plan", { idle: [], others: ["c.yaml:2 unsettled", "terraform.tfvars:2 unsettled"] }],
  ["second-moved-called-idle", { idle: [], causes: [expect.stringContaining("main.tf:16")] }],
  ["tofu-module-source-variable", { causes: ["main.tf:3"] }],
  ["lookup-loses-key", { causes: ["clear", "main.tf:27"] }],
  ["guard-and-output-misfiled", { text: expect.stringContaining("it changes the output `pier_names`") }],
  ["helm-upgrade-no-lock", { causes: expect.arrayContaining(["main.tf:3"]) }],
  ["checkout-path-in-state", { causes: ["merged machine"] }],
  ["az-value-never-kept", { causes: ["merged no-value"] }],
])("says only what was checked: %s", async (name, expected) => {
  expect(await reviewIn(repositoryOf(name, "before", "after"), name)).toMatchObject(expected);
});

// Its plan takes `image` from v1 to v2.
const IMAGE = "proof-promotion";

function withUnrelatedCommit(repository) {
  repository.write("README.md", "Words.\n");
  repository.commit();
  return repository;
}

test("names the merged commit that was never applied", async () => {
  const repository = repositoryOf(IMAGE, "before", "after");
  repository.git("commit", "--amend", "--message=Promote v2");
  const id = repository.git("rev-parse", "--short", "HEAD");
  repository.write("outputs.tf", "locals {}\n");
  repository.commit();
  repository.git("branch", "--force", "main");
  const { causes, text } = await reviewIn(withUnrelatedCommit(repository), IMAGE);
  expect(causes).toEqual(["clear unapplied"]);
  expect(text).toMatch(new RegExp(`commit \`${id}\` of \\d{4}-\\d\\d-\\d\\d \\("Promote v2"\\)`));
});

test("a branch that is behind its base would undo a commit there, which is a danger", async () => {
  const repository = withUnrelatedCommit(repositoryOf(IMAGE, "after"));
  repository.git("checkout", "main");
  repository.replace("envs/prod/image.tfvars", "v2", "v1");
  repository.git("commit", "--all", "--message=Roll back to v1");
  repository.write("outputs.tf", "locals {}\n");
  repository.commit();
  repository.git("checkout", "topic");
  const { causes, stack, text } = await reviewIn(repository, IMAGE);
  expect(causes).toEqual(["clear behind-base"]);
  expect(stack.findings).toMatchObject([{ rule: "behind-base", severity: "danger" }]);
  expect(text).toContain('"Roll back to v1"');
});

test("after the merge, nothing is called not from the pull request", async () => {
  const repository = repositoryOf(IMAGE, "before", "after");
  expect((await reviewIn(repository, IMAGE, "topic")).causes).toEqual(["merged unapplied"]);
});

test("with no commit to show for it, the reasons that are left are listed", async () => {
  const { causes, text } = await reviewIn(withUnrelatedCommit(repositoryOf(IMAGE, "after")), IMAGE);
  expect(causes).toEqual(["clear other-value"]);
  expect(text).toContain("applied from another branch");
});
