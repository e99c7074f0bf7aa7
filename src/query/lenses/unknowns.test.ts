import { expect, it } from "vitest";
import { instance, stackOf, UNKNOWN } from "../../../fixtures/sketch.ts";
import { addressesAt, positionOf, stackFrom } from "../../../fixtures/stacks.ts";
import { certaintiesOf } from "./certainty.ts";
import { unknownOriginsOf } from "./unknown-origins.ts";
import { originsIn, originsOf, RANKED_ORIGINS } from "./unknowns.ts";

it("follows an unknown back through arguments that pass it on", () => {
  const stack = stackOf(
    [instance("t.a", "create"), instance("t.b", "update"), instance("t.c", "update")],
    [
      { to: 1, from: [0], path: ["arn"], into: ["role"], evidence: "inferred" },
      { to: 2, from: [1], path: ["role"], into: ["tags", "role"] },
    ],
  );
  expect(unknownOriginsOf(stack, 2, [["tags"]])).toEqual([{ instance: 0, path: ["arn"], inferred: true }]);
  expect(unknownOriginsOf(stack, 2, [["version"]])).toEqual([{ instance: 2, path: ["version"], inferred: false }]);
  expect(originsOf(stack)).toMatchObject([{ instances: [0], paths: [["arn"]] }]);
  expect(originsOf(stack)[0].spread().reached).toEqual([1, 2]);
});

it("ends on links that loop", () => {
  const links = [0, 1].map((to) => ({ to, from: [1 - to], into: ["id"] }));
  expect(unknownOriginsOf(stackOf([instance("t.a", "update"), instance("t.b", "update")], links), 0, [["id"]])).toEqual(
    [],
  );
});

it("ranks the head of a long chain first, in whatever order it is listed", () => {
  const places = [...Array(200).keys()];
  const stack = stackOf(
    places.map((at) => instance(`t.n${at}`, "replace")),
    places.slice(0, -1).map((to) => ({ to, from: [to + 1], path: ["id"], into: ["parent"], forces: true })),
  );
  const ranked = originsOf(stack).map(({ instances }) => instances[0]);
  expect(ranked).toHaveLength(199);
  expect(ranked.slice(0, RANKED_ORIGINS)).toEqual(places.toReversed().slice(0, RANKED_ORIGINS));
});

it("counts functions that run at apply as origins, and ranks by forced replacements", async () => {
  const stack = await stackFrom("features/always-changes/plan.tfplan");
  const origins = originsOf(stack);
  expect(origins.map(({ call, instances }) => call ?? addressesAt(stack, instances)[0])).toEqual([
    "timestamp()",
    "terraform_data.clock",
    "uuid()",
  ]);
  expect(addressesAt(stack, origins[0].spread().reached)).toEqual([
    "terraform_data.after_clock",
    "terraform_data.clock",
  ]);
});

it.each([
  ["aws/deferred-policy-unknown/plan.tfplan", "aws_iam_policy.push", "maybe"],
  ["aws/deferred-policy-unknown/plan.json", "aws_iam_policy.push", "opaque"],
  ["aws/deferred-policy-unknown/plan.tfplan", "aws_ecr_repository.worker", "certain"],
  ["order/replace-chain/plan.tfplan", "terraform_data.dns", "new-id"],
  ["features/always-changes/plan.tfplan", "terraform_data.token", "certain"],
])("in %s takes %s for %s", async (file, address, certainty) => {
  const stack = await stackFrom(file);
  expect(certaintiesOf(stack).get(positionOf(stack, address))).toBe(certainty);
});

it("counts an instance's own reach, and the outputs in it", () => {
  const made = (address) => instance(address, "create", { after: { id: UNKNOWN } });
  const stack = stackOf(
    [made("t.a[0]"), made("t.a[1]"), made("t.b[0]"), made("t.b[1]")],
    [0, 1].map((from) => ({ to: from + 2, from: [from], into: ["parent"] })),
  );
  stack.detail.outputs = [{ name: "first", action: "create", sources: [0] }];
  const reachOf = (origins) => origins.map(({ spread }) => [spread().reached, spread().outputs]);
  expect(reachOf(originsOf(stack))).toEqual([[[2, 3], ["first"]]]);
  expect(reachOf(originsIn(stack, 0))).toEqual([[[2], ["first"]]]);
  expect(reachOf(originsIn(stack, 1))).toEqual([[[3], []]]);
});
