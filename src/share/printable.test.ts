import { expect, test } from "vitest";
import { fixtureFile } from "../../fixtures/load.ts";
import { openFiles } from "../open/index.ts";
import { diffOf } from "../query/diff.ts";
import { unchangedCount } from "../query/unchanged-count.ts";
import { withChosenValues } from "./chosen-values.ts";

const opened = async (json) =>
  (await openFiles([{ name: "in.json", bytes: Buffer.from(JSON.stringify(json)) }])).review;
const changed = (actions, before, after) => ({ address: "acme_thing.a", change: { actions, before, after } });
const sharedStack = async (plan) =>
  withChosenValues(await opened({ format_version: "1.2", terraform_version: "1.9.8", ...plan })).stacks[0];

test.each(["aws/shop-pr", "aws/shop-destroy"])("every change of %s reads as it does with all values", async (name) => {
  const { review } = await openFiles([fixtureFile(`${name}/plan.tfplan`)]);
  const told = ({ stacks: [stack] }) =>
    stack.instances.flatMap((_, at) =>
      diffOf(stack, at).changes.map(({ label, beforeText, afterText }) => [label, beforeText, afterText]),
    );
  const counted = ({ stacks: [stack] }) =>
    stack.instances.flatMap(({ action }, at) =>
      /update|replace/.test(action) ? unchangedCount(diffOf(stack, at)) : [],
    );
  expect(told(withChosenValues(review))).toEqual(told(review));
  expect(counted(withChosenValues(review))).toEqual(counted(review));
});

test("an update keeps what changes and what names the object, also inside JSON", async () => {
  const side = (size) => ({ id: "i-1", note: "kept-back", json: `{"size":${size},"login":"kept-back"}` });
  const stack = await sharedStack({
    resource_changes: [changed(["update"], side("12345678901234567891"), side("12345678901234567892"))],
  });
  expect(stack.instances[0].detail.after).toEqual({
    id: "i-1",
    json: '{"size":12345678901234567892,"(not shown 1)":"(not shown 2)"}',
    "(not shown)": 1,
  });
});

test("drift that leads to no change is named, and not quoted", async () => {
  const [saved, found] = ["placeholder", "typed-by-hand"].map((value) => ({ env: { LOGIN: value, B: "beside" } }));
  const stack = await sharedStack({
    resource_changes: [changed(["no-op"], found, found)],
    resource_drift: [changed(["update"], saved, found)],
  });
  expect(diffOf(stack, 0).drift.map(({ label }) => label)).toEqual(["env.LOGIN"]);
  expect(JSON.stringify(stack)).not.toMatch(/placeholder|typed|beside/);
});

const stateOf = (terraform_version, provider, type, attributes, mode = "managed") => ({
  version: 4,
  terraform_version,
  serial: 1,
  lineage: "a",
  resources: [{ mode, type, name: "a", provider: `provider["${provider}"]`, instances: [{ attributes }] }],
});

test.each([
  ["1.5.7", "example.com/acme/acme", "acme_thing", false],
  ["1.10.0", "example.com/acme/acme", "acme_thing", true],
  ["1.5.7", "registry.terraform.io/hashicorp/aws", "aws_vpc", true],
])("from %s, the values of %s are shared only if their marks are known", async (version, provider, type, isShared) => {
  const review = await opened(stateOf(version, provider, type, { setting: "swordfish" }));
  expect(JSON.stringify(withChosenValues(review)).includes("swordfish")).toBe(isShared);
  expect(JSON.stringify(withChosenValues(review, "all"))).toContain("swordfish");
});

test("the outputs of a remote state that nothing reads are in no Review", async () => {
  const values = {
    backend: "local",
    outputs: { value: { login: "swordfish" }, type: ["object", { login: "string" }] },
  };
  const review = await opened(
    stateOf("1.9.8", "terraform.io/builtin/terraform", "terraform_remote_state", values, "data"),
  );
  expect(review.stacks[0].instances[0].detail.before).toEqual({ backend: "local", outputs: {} });
});
