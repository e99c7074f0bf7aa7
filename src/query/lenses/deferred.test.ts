import { expect, it } from "vitest";
import { cases } from "../../../fixtures/load.ts";
import { instance, stackOf } from "../../../fixtures/sketch.ts";
import { addressesAt, stackFrom } from "../../../fixtures/stacks.ts";
import { deferredReadsOf, earlyReadsOf } from "./deferred.ts";

const short = (address) => address.replace(/data\.null_data_source\.|terraform_data\./, "");

function holdsIn(stack) {
  const from = ({ source }) => addressesAt(stack, stack.detail.sources[source]?.instances ?? []).map(short);
  return Object.fromEntries(
    deferredReadsOf(stack).reads.map(({ instances, holds }) => [
      short(addressesAt(stack, instances)[0]),
      holds.map((link) => `${link.wait ?? link.kind} ${from(link)}`),
    ]),
  );
}

it.each(["features/deferred-reads", "features/tofu-deferred-reads"])(
  "names what holds up each read in %s",
  async (name) => {
    const stack = await stackFrom(`${name}/plan.tfplan`);
    expect(holdsIn(stack)).toEqual({
      direct: ["reference bucket"],
      other_instance: ["reference fleet[1]"],
      through_local_with_condition: ["condition bucket"],
      unknown_input: ["unknown bucket", "reference bucket"],
      "module.waits.account": ["module-depends_on bucket"],
    });
    expect(addressesAt(stack, deferredReadsOf(stack).cost.only)).toEqual(["module.waits.null_resource.role"]);
    const early = addressesAt(stack, earlyReadsOf(stack).instances).map(short);
    expect(early).toEqual(["after_deferred_read", "behind_unchanged", "through_local", "module.free.account"]);
    expect([...earlyReadsOf(stack).changesAfter.keys()].map(short)).toEqual(early.slice(0, 3));
  },
);

it.each(cases("versions"))("follows the rules of %s", async (name) => {
  const holds = holdsIn(await stackFrom(`${name}/plan.tfplan`)).lookup;
  expect(holds[0]).toBe("unknown null_resource.web[0]");
  expect(holds.some((hold) => hold.startsWith("reference"))).toBe(!name.includes("0.13"));
});

it("tells what exists only because of the wait from what would happen anyway", () => {
  const actions = {
    "data.t.r": "read",
    "t.only": "replace",
    "t.both": "update",
    "t.worse": "replace",
    "t.next": "update",
    "t.edited": "update",
    "t.tagged": "update",
  };
  const stack = stackOf(
    Object.entries(actions).map(([address, action]) => instance(address, action)),
    [
      { to: 1, from: [0], into: ["zone"], forces: true },
      { to: 2, from: [0], into: ["zone"] },
      { to: 2, into: ["size"] },
      { to: 3, from: [0], into: ["zone"], forces: true },
      { to: 3, into: ["tags"] },
      { to: 4, from: [3], into: ["parent"] },
      { to: 5, from: [0], into: ["policy"], edit: "found" },
      { to: 6, from: [3], path: ["tags"], into: ["tags"], kind: "value" },
    ],
  );
  const { only, escalated, anyway } = deferredReadsOf(stack).cost;
  expect([only, escalated, anyway].map((group) => addressesAt(stack, group))).toEqual([
    ["t.next", "t.only"],
    ["t.worse"],
    ["t.both", "t.edited", "t.tagged"],
  ]);
});
