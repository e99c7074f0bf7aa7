import { describe, expect, it } from "vitest";
import { cardAt, raised, stackAt } from "../../fixtures/findings.ts";

// Each expectation lists all that the rule raises on its plan, so the look-alikes there are held quiet too.

describe("stale-computed", () => {
  it("follows a value through modules, locals and keys, to the one instance that goes stale", async () => {
    expect(await raised("findings/stale", "stale-computed")).toEqual({
      'aws_ssm_parameter.list["office"]': "warning",
      'aws_ssm_parameter.user["deploy"]': "warning",
    });
  });

  it("is a danger where the consumer changes too", async () => {
    expect(Object.values(await raised("aws/stale-launch-template-inconsistent", "stale-computed"))).toEqual(["danger"]);
  });

  it("leaves alone a revision that no update changes", async () => {
    expect(await raised("findings/outside", "stale-computed")).toEqual({});
  });
});

it("replaced-parent names the children of the replaced instances, and nothing that only mentions one", async () => {
  expect(await raised("findings/owned", "replaced-parent")).toEqual({
    'aws_ecr_lifecycle_policy.app["api"]': "warning",
    "module.streams[0].aws_cloudwatch_log_stream.this": "warning",
    "module.streams[1].aws_cloudwatch_log_stream.this": "warning",
  });
});

it("replaced-parent is a danger only where a source states the effect", async () => {
  expect(Object.values(await raised("aws/replaced-role", "replaced-parent"))).toEqual(["danger", "danger"]);
  expect((await cardAt("findings/owned", "replaced-parent")).title).toContain("may delete");
});

it("replaced-parent matches a grant whose state spells its parent as a path", async () => {
  const expected = { "google_storage_bucket_iam_binding.readers": "danger" };
  expect(await raised("findings/bucket-grant", "replaced-parent")).toEqual(expected);
});

it("stateful-destroy ranks logs below images", async () => {
  expect(await raised("findings/owned", "stateful-destroy")).toEqual({
    'aws_ecr_repository.app["api"]': "danger",
    "aws_cloudwatch_log_group.app[0]": "warning",
    "aws_cloudwatch_log_group.app[1]": "warning",
  });
});

describe("deferred-cascade", () => {
  it("names each read in a row that ends in an update", async () => {
    expect(await raised("findings/lookups", "deferred-cascade")).toEqual({
      "data.aws_caller_identity.me": "note",
      "data.aws_iam_policy_document.assume": "note",
    });
  });

  it("is a note where the policy document comes out the same, through other documents too", async () => {
    expect(await raised("findings/tag-edit", "deferred-cascade")).toEqual({
      "data.aws_iam_policy_document.base": "note",
      "data.aws_iam_policy_document.combined": "note",
      "data.aws_iam_policy_document.pull": "note",
      "data.aws_iam_policy_document.edited": "warning",
    });
  });

  it("compares with the reader's policy where plan JSON has no earlier result", async () => {
    expect(await raised("findings/tag-edit/plan.json", "deferred-cascade")).toMatchObject({
      "data.aws_iam_policy_document.pull": "note",
      "data.aws_iam_policy_document.edited": "warning",
    });
  });

  it("is a danger where it replaces, and silent on a read that feeds only an output", async () => {
    const severities = Object.values(await raised("aws/deferred-module-depends-on", "deferred-cascade"));
    expect(severities).toEqual(["danger", "danger"]);
  });
});

describe("read-own-resource", () => {
  it("is only a note where nothing that is taken changes", async () => {
    expect(await raised("findings/lookups", "read-own-resource")).toEqual({
      'data.aws_iam_role.job["import"]': "warning",
      "data.aws_vpc.by_tag[0]": "note",
    });
  });

  it("finds what failed reads ask for: by an ARN, by a path, and under a parent that is new too", async () => {
    expect(await raised("findings/too-early", "read-own-resource")).toEqual({
      "data.aws_iam_policy.read": "danger",
      "data.aws_s3_object.index": "danger",
      "data.local_file.notes": "danger",
    });
  });

  it.each(["plan.tfplan", "plan.json"])("finds the list that a new object joins, from %s", async (file) => {
    expect(await raised(`findings/outside/${file}`, "read-own-resource")).toEqual({
      "data.aws_iam_roles.matching": "warning",
    });
  });
});

it("target-left-behind covers readers, triggers and readers of data, but not an ignored argument", async () => {
  expect(await raised("findings/targeted", "target-left-behind")).toEqual({
    "aws_iam_policy.publish": "danger",
    'aws_ssm_parameter.topic["b"]': "danger",
    'aws_ssm_parameter.topic["it\'s"]': "danger",
    "terraform_data.announce": "danger",
  });
});

describe("missing-moved", () => {
  const moves = async (name) =>
    (await stackAt(name)).findings
      .filter(({ rule }) => rule === "missing-moved")
      .map(({ address, detail }) => `${address} → ${detail.other.address}`)
      .sort();

  it("pairs renamed blocks, keys and modules, but not instances that all look alike", async () => {
    expect(await moves("findings/refactor")).toEqual([
      "module.old.terraform_data.alarm → module.orders.terraform_data.alarm",
      "module.old.terraform_data.queue → module.orders.terraform_data.queue",
      'terraform_data.member["ana"] → terraform_data.person["ana"]',
      'terraform_data.member["bo"] → terraform_data.person["bo"]',
      'terraform_data.zone[0] → terraform_data.zone["east"]',
      'terraform_data.zone[1] → terraform_data.zone["it\'s \\"west\\""]',
    ]);
  });

  it("pairs an object that only points at a renamed one", async () => {
    expect(await moves("findings/shifted")).toEqual([
      "terraform_data.old_gateway[0] → terraform_data.gateway[0]",
      "terraform_data.old_network[0] → terraform_data.network[0]",
    ]);
  });
});

describe("index-shift", () => {
  it("names the block that shifts and the one that follows it, but not one that loses its last item", async () => {
    expect(await raised("findings/shifted", "index-shift")).toEqual({
      "terraform_data.queue": "warning",
      "terraform_data.policy": "warning",
    });
  });

  it("is quiet once the objects are moved, although names made from the index now shift", async () => {
    expect(await raised("findings/renumbered", "index-shift")).toEqual({});
  });

  it("names a counted module once, and not values that are only renumbered", async () => {
    expect(await raised("findings/refactor", "index-shift")).toEqual({ "module.tenant": "warning" });
  });
});

it("cosmetic tells the width of indentation from nesting, and ranks a replacement higher", async () => {
  expect(await raised("findings/shifted", "cosmetic")).toEqual({
    "terraform_data.reindented": "note",
    "terraform_data.zones": "warning",
  });
});

it("always-changes ranks a replacement higher", async () => {
  expect(await raised("features/always-changes", "always-changes")).toEqual({
    "terraform_data.clock": "warning",
    "terraform_data.plan_clock": "note",
    "terraform_data.token": "note",
  });
});

it.each(["plan.tfplan", "plan.json"])(
  "drift-reverted passes over drift that is adopted, ignored or only null against empty, from %s",
  async (file) => {
    const { findings } = await stackAt(`findings/outside/${file}`);
    const drift = findings.filter(({ rule }) => rule === "drift-reverted");
    expect(drift.map(({ address, detail }) => [address, detail.variant, detail.paths])).toEqual([
      ["aws_cloudwatch_log_group.overwritten", "overwritten", [["retention_in_days"]]],
      ["aws_cloudwatch_log_group.reverted", "changed", [["retention_in_days"]]],
      ["aws_iam_policy.read", "changed", [["policy"]]],
    ]);
  },
);
