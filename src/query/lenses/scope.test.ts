import { describe, expect, it } from "vitest";
import { cases, fixtureJson } from "../../../fixtures/load.ts";
import { instance, stackOf } from "../../../fixtures/sketch.ts";
import { addressesAt, stackFrom } from "../../../fixtures/stacks.ts";
import { isChange } from "../actions.ts";
import { targetsForCause } from "./cause-targets.ts";
import { isInScope, NO_WHAT_IF, scopeOf, uncoveredMoves } from "./scope.ts";
import { targetedOf } from "./targeted.ts";
import { targetAddress } from "./targets.ts";

const managed = (addresses) => addresses.filter((address) => !/(^|\.)data\./.test(address)).sort();
const having = (stack, { roles }, test) =>
  addressesAt(
    stack,
    [...roles.keys()].filter((at) => test(roles[at])),
  );
const inScope = (stack, options) => managed(having(stack, scopeOf(stack, { ...NO_WHAT_IF, ...options }), isInScope));
const estate = await stackFrom("scope/estate/plan.tfplan");

describe("what if", () => {
  it.each(fixtureJson("scope/estate/probes.json"))(
    "plans what the CLI did: $targets / $excludes / $destroy",
    (probe) => {
      const exclude = probe.excludes.length > 0;
      const addresses = exclude ? probe.excludes : probe.targets;
      expect(inScope(estate, { addresses, exclude, destroy: probe.destroy })).toEqual(managed(probe.inScope));
    },
  );

  it.each(cases("causal"))("plans what -target did in %s", async (name) => {
    const stack = await stackFrom(`${name}/plan.tfplan`);
    const probes = fixtureJson(`${name}/truth.json`).targetProbes;
    expect(probes.map(({ targets }) => inScope(stack, { addresses: targets }))).toEqual(
      probes.map((probe) => managed(probe.inScope)),
    );
  });

  it("gives the way from the target, and the addresses that match nothing", () => {
    const addresses = ["terraform_data.smoke_test", "module.service.terraform_data.task", "terraform_data.sub"];
    const scope = scopeOf(estate, { ...NO_WHAT_IF, addresses });
    expect(scope.wayTo("terraform_data.gateway")).toEqual(
      ["smoke_test", "route", "gateway"].map((name) => `terraform_data.${name}`),
    );
    expect(scope.unmatched).toEqual(addresses.slice(1));
  });

  it("asks for both ends of a pending move", () => {
    const stack = stackOf([{ ...instance("t.new", "no-op"), movedFrom: "t.old" }]);
    expect(uncoveredMoves(stack, { ...NO_WHAT_IF, addresses: ["t.new"] })).toEqual(["t.old"]);
    expect(uncoveredMoves(stack, { ...NO_WHAT_IF, addresses: ["t.other"], exclude: true })).toEqual([]);
  });

  it.each(["", "aws_vpc", "t.x[blue]", "t.x.id", "t.*", "$(id).x", "module"])("takes %j for no address", (text) => {
    expect(targetAddress(text)).toBeUndefined();
  });
});

describe("the targets for one cause", () => {
  it.each([...cases("causal"), "scope/estate", "aws/shop-pr", "features/moved"])(
    "apply each cause of %s whole",
    async (name) => {
      const stack = await stackFrom(`${name}/plan.tfplan`);
      for (const { id } of stack.causes) {
        const { addresses, dragged } = targetsForCause(stack, id);
        const { roles, options } = scopeOf(stack, { ...NO_WHAT_IF, addresses });
        const included = stack.instances.filter((each, at) => isChange(each) && isInScope(roles[at]));
        expect(included.filter(({ causes }) => causes.includes(id))).toEqual(
          stack.instances.filter((each) => isChange(each) && each.causes.includes(id)),
        );
        expect(dragged.map((at) => stack.instances[at])).toEqual(included.filter(({ causes }) => !causes.includes(id)));
        expect(uncoveredMoves(stack, options)).toEqual([]);
      }
    },
  );

  it("name only the ends of the chain, and say what those drag in", () => {
    const cause = estate.instances.find(({ address }) => address === "terraform_data.gateway").causes[0];
    const { addresses, dragged } = targetsForCause(estate, cause);
    expect(addresses).toEqual(["terraform_data.route"]);
    expect(addressesAt(estate, dragged)).toEqual(["terraform_data.subnet[2]"]);
  });
});

describe("a targeted plan", () => {
  it("tells asked for, pulled in and left out, and who reads a change", async () => {
    const stack = await stackFrom("features/target/plan.tfplan");
    const scope = targetedOf(stack);
    expect(having(stack, scope, (role) => role === "asked")).toEqual(["terraform_data.subnet[0]"]);
    expect(having(stack, scope, (role) => role === "pulled")).toEqual(["terraform_data.network"]);
    expect(addressesAt(stack, scope.stale.keys())).toEqual(["terraform_data.app", "terraform_data.subnet[1]"]);
    expect([...having(stack, scope, (role) => role === "left-out"), ...scope.missing].sort()).toEqual(
      stack.targeting.leftOut,
    );
  });

  it("is null for a full plan", () => expect(targetedOf(estate)).toBeNull());
});
