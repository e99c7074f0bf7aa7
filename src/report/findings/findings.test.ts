import { describe, expect, it } from "vitest";
import { cardAt, reviewAt, stackAt } from "../../../fixtures/findings.ts";
import { cases } from "../../../fixtures/load.ts";
import { plainText } from "../phrase.ts";
import { reviewText } from "../terminal/index.ts";
import { findingCards } from "./index.ts";

const textOf = async (name) => reviewText(await reviewAt(name), { colour: false, width: 1000 });

describe("the fix to paste", () => {
  it.each([
    [
      "findings/owned",
      "replaced-parent",
      'aws_ecr_lifecycle_policy.app["api"]',
      "replace_triggered_by = [aws_ecr_repository.app[each.key].id]",
    ],
    [
      "findings/owned",
      "replaced-parent",
      "module.streams[0].aws_cloudwatch_log_stream.this",
      "terraform plan -replace='module.streams[0].aws_cloudwatch_log_stream.this'",
    ],
    ["aws/replaced-codedeploy-v012", "replaced-parent", undefined, "terraform taint aws_codedeploy_deployment_group."],
    [
      "findings/refactor",
      "missing-moved",
      "module.old.terraform_data.queue",
      "from = module.old\n  to   = module.orders\n",
    ],
    [
      "findings/refactor",
      "missing-moved",
      'terraform_data.member["bo"]',
      "from = terraform_data.member\n  to   = terraform_data.person\n",
    ],
    ["findings/refactor", "missing-moved", "terraform_data.zone[1]", 'to   = terraform_data.zone["it\'s \\"west\\""]'],
    [
      "findings/stale",
      "stale-computed",
      'aws_ssm_parameter.user["deploy"]',
      "terraform apply -target=aws_iam_user.deploy ",
    ],
    [
      "findings/lookups",
      "deferred-cascade",
      undefined,
      "# In aws_iam_policy.assume (main.tf:46):\ndepends_on = [aws_vpc.main]",
    ],
    ["aws/deferred-module-depends-on", "deferred-cascade", undefined, "wait_for = [aws_vpc.main]"],
    ["findings/lookups", "read-own-resource", 'data.aws_iam_role.job["import"]', "depends_on = [aws_iam_role.job]"],
    ["findings/targeted", "target-left-behind", undefined, `-target='aws_ssm_parameter.topic["it'\\''s"]'`],
    ["features/target-skipped", "target-skipped", undefined, "-target=terraform_data.policy"],
    ["findings/outside", "drift-reverted", "aws_iam_policy.read", "ignore_changes = [policy]"],
    ["findings/shifted", "always-changes", undefined, "ignore_changes = [input]"],
    ["findings/shifted", "cosmetic", "terraform_data.zones", 'triggers_replace = ["a", "b"]'],
  ])("in %s for %s at %s", async (name, rule, address, code) => {
    expect((await cardAt(name, rule, address)).code).toContain(code);
  });

  it.each(["plan.tfplan", "plan.json"])("never ignores a table's key without its definition, from %s", async (file) => {
    const { advice, code } = await cardAt(`aws/shop-pr/${file}`, "stateful-destroy");
    expect([advice, code]).toEqual([expect.stringContaining("undo the change to hash_key and attribute"), undefined]);
  });

  it("ignores only what forces the replacement, in the lifecycle blocks that are there", async () => {
    const { code } = await cardAt("findings/pasting", "stateful-destroy", "aws_s3_bucket.renamed");
    expect(code.split("\n")).toEqual([
      "# In aws_s3_bucket.renamed (main.tf:10), add to the ignore_changes list that its lifecycle block has:",
      "bucket",
      "",
      "# In aws_s3_bucket_public_access_block.renamed (main.tf:18), inside its lifecycle block:",
      "ignore_changes = [bucket]",
    ]);
  });

  it("keeps a bucket's settings with the bucket, and no other bucket's", async () => {
    const { code } = await cardAt("findings/pasting", "stateful-destroy", 'aws_s3_bucket.dropped["kept-one"]');
    expect(code).toBe(
      `terraform state rm 'aws_s3_bucket.dropped["kept-one"]' 'aws_s3_bucket_versioning.dropped["kept-one"]'`,
    );
  });

  it("asks for no edit in an installed module", async () => {
    const replaced = await cardAt("findings/pasting", "stateful-destroy", "module.images.aws_ecr_repository.this");
    const stamped = await cardAt("findings/pasting", "always-changes");
    expect(replaced.advice).toContain("undo the change in the input title of module.images (main.tf:40)");
    expect(stamped.advice).toContain("belongs upstream");
    expect([replaced.code, stamped.code]).toEqual([undefined, undefined]);
  });

  it("moves shifted objects to their items, and never onto a taken address", async () => {
    const state = new Map(
      ["queue", "policy"].flatMap((block) =>
        ["ash", "elm", "fir"].map((item, index) => [`terraform_data.${block}[${index}]`, item]),
      ),
    );
    const { code } = await cardAt("findings/shifted", "index-shift");
    for (const [, from, to] of code.matchAll(/^terraform state mv '(.*)' '(.*)'$/gm)) {
      expect([state.has(from), state.has(to)]).toEqual([true, false]);
      state.set(to, state.get(from)).delete(from);
    }
    expect([...state].sort().map(([, item]) => item)).toEqual(["ash", "fir", "elm", "ash", "fir", "elm"]);
  });
});

describe("the wording", () => {
  it("says what protects the data", async () => {
    const { title, text } = await cardAt("aws/shop-pr", "stateful-destroy");
    expect(title).toBe('module.storage.aws_dynamodb_table.this["carts"] is replaced, which deletes its data');
    expect(text).toContain("Deletion protection is off (deletion_protection_enabled).");
  });

  it("does not say that protection is off while another setting has it on", async () => {
    const { title, text } = await cardAt("findings/sql-protection.json", "stateful-destroy");
    expect(title).toMatch(/^Apply will fail/);
    expect(text).not.toContain("is off");
  });

  it("tells a second apply from a failed one", async () => {
    expect((await cardAt("aws/stale-launch-template", "stale-computed")).title).toMatch(/will need a second apply$/);
    expect((await cardAt("aws/stale-launch-template-inconsistent", "stale-computed")).title).toMatch(
      /^Apply will fail/,
    );
  });

  it("gives the unknown argument as the step where that is why a read waits", async () => {
    const { steps } = await cardAt("aws/deferred-policy-unknown", "deferred-cascade");
    expect(steps[1]).toContain("takes aws_ecr_repository.worker.arn, which is unknown until apply");
  });

  it("words a guess as one", async () => {
    expect((await cardAt("findings/errored", "read-own-resource")).title).toMatch(/^Planning probably failed/);
  });

  it("shows drift inside a policy as the start of the change", async () => {
    const { steps } = await cardAt("findings/outside", "drift-reverted", "aws_iam_policy.read");
    expect(steps[0]).toMatch(
      /changed outside Terraform: policy.Statement\[0\].Action went from "s3:GetObject" to "\*"/,
    );
  });

  it("does not list a refresh that only turns null into empty as drift", async () => {
    const [, section] = (await textOf("findings/outside")).split("CHANGED OUTSIDE TERRAFORM");
    expect(section).toContain("aws_iam_policy.read");
    expect(section.split("\n\n")[0]).not.toContain("first_tags");
  });

  it("names the rules that JSON could not check", async () => {
    expect(await textOf("aws/stale-ssm-version/plan.json")).toMatch(/Not checked in full: .*`stale-computed`/);
    expect(await textOf("aws/stale-ssm-version")).not.toContain("Not checked");
  });
});

it("holds 200 instances as 200 findings, and shows them as one", async () => {
  const stack = await stackAt("findings/shifted");
  expect(stack.findings.filter(({ rule }) => rule === "always-changes")).toHaveLength(200);
  const cards = findingCards(stack).filter(({ rule }) => rule === "always-changes");
  expect(cards.map(({ title }) => plainText(title))).toEqual([
    "Every plan will change 200 instances of terraform_data.stamped",
  ]);
});

it("shows the reads that one tag edit defers as one finding, with the fix for each", async () => {
  const notes = findingCards(await stackAt("findings/tag-edit")).filter(({ severity }) => severity === "note");
  expect(notes.map(({ addresses }) => addresses.length)).toEqual([3]);
  expect(notes[0].fix.code).toMatch(
    /= aws_ecr_repository.app.*= aws_sns_topic.events|= aws_sns_topic.events.*= aws_ecr_repository.app/s,
  );
});

it("shows the reads that force replacements as one finding, although one will give the same result", async () => {
  const cards = findingCards(await stackAt("aws/deferred-module-depends-on")).filter(
    ({ rule }) => rule === "deferred-cascade",
  );
  expect(cards.map(({ title }) => plainText(title))).toEqual(["2 deferred reads force 3 replacements"]);
});

it("words a rule of a newer whyplan without knowing it", async () => {
  const findings = [{ rule: "later", address: "a.b", severity: "note", detail: { evidence: "stated" } }];
  const [card] = findingCards({ ...(await stackAt("features/renamed")), findings });
  expect(plainText(card.text)).toContain("A newer whyplan");
});

it("gives every finding of every case a card with steps and no gap in its words", async () => {
  const files = [...cases("aws"), ...cases("features")].flatMap((name) => [name, `${name}/plan.json`]);
  for (const file of files) {
    const stack = await stackAt(file);
    const cards = findingCards(stack);
    expect(cards.flatMap(({ addresses }) => addresses)).toHaveLength(stack.findings.length);
    for (const { title, text, steps, fix } of cards) {
      expect(steps.length, file).toBeGreaterThan(0);
      for (const phrase of [title, text, fix?.text ?? [], ...steps.map((step) => step.text)])
        expect(plainText(phrase), file).not.toMatch(/undefined|\S {2}| [,.](?: |$)/);
    }
  }
});
