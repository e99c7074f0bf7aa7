import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { fixtureJson, fixturePath } from "../../../fixtures/load.ts";
import { addressesAt, stackFrom } from "../../../fixtures/stacks.ts";
import { orderDifferences } from "../../../scripts/differential/apply-graph.mjs";
import { orderOf } from "../../model/apply/order.ts";
import { isInScope, NO_WHAT_IF, scopeOf } from "./scope.ts";
import { whatIfFindings } from "./what-if-findings.ts";

function inScope(stack, options) {
  const { roles } = scopeOf(stack, { ...NO_WHAT_IF, ...options });
  const covered = [...roles.keys()].filter((at) => isInScope(roles[at]));
  return addressesAt(stack, covered).filter((address) => !/(^|\.)data\./.test(address));
}

describe.each(readdirSync(fixturePath("differential")))("%s", (name) => {
  const answers = fixtureJson(`differential/${name}/answers.json`);

  it("has the order and the scopes of the real CLI", async () => {
    const stack = await stackFrom(`differential/${name}/plan.tfplan`);
    expect(orderDifferences(stack, orderOf(stack), answers)).toEqual([]);
    for (const { inScope: planned, ...options } of answers.probes) expect(inScope(stack, options)).toEqual(planned);
  });
});

const short = (addresses) => addresses.map((address) => address.replaceAll("terraform_data.", ""));

it.each([
  ["an input that nothing reads", "terraform_data.t1", ["module.m.in", "t1", "up1"]],
  ["a validation", "module.v.terraform_data.t2", ["module.v.t2", "module.v.up2"]],
  ["an import's id", "terraform_data.t3", ["t3", "up3"]],
  ["an action and its trigger", "terraform_data.t4", ["t4", "up4", "up4c"]],
  ["the depends_on of a module with only outputs", "terraform_data.t5", ["t5", "up5"]],
])("a target follows %s", async (_, target, planned) => {
  expect(short(inScope(await stackFrom("foresee/target-edges.tfplan"), { addresses: [target] }))).toEqual(planned);
});

it.each([
  ["destroy-follows-state", "terraform_data.old_group", ["old_group", "server"]],
  ["destroy-one-module-instance", 'module.env["dev"]', ['module.env["dev"].db', 'module.env["dev"].role']],
])("a destroy in %s takes what Terraform took", async (name, target, planned) => {
  const stack = await stackFrom(`foresee/${name}.tfplan`);
  expect(short(inScope(stack, { addresses: [target], destroy: true }))).toEqual(planned);
});

it.each([
  ["order-provider-update", "update terraform_data.cluster", "delete tls_private_key.workload"],
  ["order-replace-drops-dependency", "delete terraform_data.server", "delete terraform_data.old_subnet"],
  ["order-replace-drops-dependency", "delete terraform_data.old_subnet", "create terraform_data.server"],
])("in %s, %s comes before %s", async (name, first, second) => {
  const { operations, waves } = orderOf(await stackFrom(`foresee/${name}.tfplan`));
  const waveOf = (wanted) => waves[operations.findIndex(({ step, block }) => `${step} ${block}` === wanted)];
  expect(waveOf(first)).toBeLessThan(waveOf(second));
});

describe("a what-if", () => {
  const raised = (stack, options) =>
    whatIfFindings(stack, scopeOf(stack, { ...NO_WHAT_IF, ...options })).map(
      ({ rule, address }) => `${rule} ${address}`,
    );

  it("keeps the findings of what it covers, and adds what it leaves behind", async () => {
    const stack = await stackFrom("foresee/sg-rename-in-use.tfplan");
    expect(raised(stack, { addresses: ["aws_security_group.jump"] })).toEqual([
      "destroy-in-use aws_security_group.jump",
      "target-left-behind aws_network_interface.jump",
    ]);
    expect(raised(stack, { addresses: ["aws_default_subnet.a"] })).toEqual([]);
  });

  it("says what data a destroy would take", async () => {
    const stack = await stackFrom("foresee/two-owners-added.tfplan");
    expect(raised(stack, { addresses: ["aws_s3_bucket.logs"], destroy: true })).toEqual([
      "stateful-destroy aws_s3_bucket.logs",
    ]);
  });
});
