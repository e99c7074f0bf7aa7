import { expect, it } from "vitest";
import { stackFrom } from "../../../fixtures/stacks.ts";

/** Each cause as its kind, its name and the line where it starts. */
async function causesOf(name) {
  const { causes, detail } = await stackFrom(`${name}/plan.tfplan`);
  return causes.map(({ detail: { kind, name, excerpt } }) => {
    const at = detail.excerpts[excerpt];
    return [kind, name, at && `${at.file}:${at.line}`].filter(Boolean).join(" ");
  });
}

async function linksOf(file, wanted) {
  const { instances, detail } = await stackFrom(file);
  return detail.links.filter(wanted).map(({ to, into }) => `${instances[to].address} ${into.join(".")}`);
}

it.each([
  [
    "aws/shop-pr",
    [
      "value private_subnets.b main.tf:34",
      "value local.tables.carts.hash_key main.tf:14",
      "file packages/catalog.zip modules/service/main.tf:36",
      "drift aws_sns_topic.order_events messaging.tf:16",
      "moved aws_sns_topic.on_call messaging.tf:9",
    ],
  ],
  ["aws/deferred-module-depends-on", ["value tags.cost_centre main.tf:3"]],
  ["aws/shop-create", ["first-apply"]],
  ["aws/shop-destroy", ["destroy"]],
  ["features/count-shift", ["keys local.users main.tf:2"]],
  ["features/dynamic-blocks", ["value input main.tf:2"]],
  ["features/tf-json", ["value local.release main.tf.json:10"]],
  ["features/tofu-enabled", ["keys var.on main.tofu:2"]],
  ["features/template-file-edited", ["file app.conf.tftpl main.tf:2", "data data.local_file.version main.tf:5"]],
  [
    "features/always-changes",
    ["function timestamp() main.tf:2", "function uuid() main.tf:6", "function plantimestamp() main.tf:14"],
  ],
  // The replacement resets what the provider had filled in and respelled, which must not read as more edits.
  ["modules/firewall", ["value description main.tf:15", "value tags.tier main.tf:31"]],
])("names the causes of %s, the most destructive first", async (name, expected) => {
  expect(await causesOf(name)).toEqual(expected);
});

it("makes one cause of a removed module, and tells each reason that the plan states", async () => {
  expect(await causesOf("features/delete-reasons")).toContain("removed module.retired");
  expect(await causesOf("features/removed-forget")).toContain("forgotten module.handed_over main.tf:20");
  expect(await causesOf("features/replace-reasons")).toEqual(
    expect.arrayContaining([
      "requested terraform_data.requested main.tf:5",
      "tainted terraform_data.tainted main.tf:1",
    ]),
  );
});

it("says why a reader of a changed resource stays as it is", async () => {
  expect(await linksOf("features/ignore-changes/plan.tfplan", ({ kind }) => kind === "ignored")).toEqual([
    "terraform_data.ignores input",
    "terraform_data.ignores_one_key input.source",
  ]);
  expect(await linksOf("aws/deferred-module-depends-on/plan.tfplan", ({ kind }) => kind === "same")).toContain(
    "module.zones.aws_subnet.private[0] vpc_id",
  );
});

it("sees that no edit hides behind an unknown policy, which plan JSON cannot tell", async () => {
  const edit = (wanted) => (link) => link.edit === wanted;
  expect(await linksOf("aws/deferred-policy-unknown/plan.tfplan", edit("none"))).toEqual([
    "aws_iam_policy.push policy",
  ]);
  expect(await linksOf("aws/deferred-policy-unknown/plan.json", edit("possible"))).toContain(
    "aws_iam_policy.push policy",
  );
});

it("gives a cause the same id from a saved plan as from the next plan of the same edit", async () => {
  const [full, targeted] = await Promise.all(
    ["plan", "targeted"].map((file) => stackFrom(`causal/01-delta/${file}.tfplan`)),
  );
  const ids = full.causes.map(({ id }) => id);
  expect(targeted.causes.length).toBeGreaterThan(0);
  for (const { id } of targeted.causes) expect(ids).toContain(id);
});
