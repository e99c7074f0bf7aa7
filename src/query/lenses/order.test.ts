import { expect, it } from "vitest";
import { cases } from "../../../fixtures/load.ts";
import { textOf } from "../../../fixtures/reading.ts";
import { instance, stackOf } from "../../../fixtures/sketch.ts";
import { addressesAt, stackFrom } from "../../../fixtures/stacks.ts";
import { orderOf } from "../../model/apply/order.ts";
import { gapsOf, overlapsOf } from "./replacements.ts";

const short = (block) => block.replaceAll("terraform_data.", "");

async function wavesIn(name) {
  const { operations, waves } = orderOf(await stackFrom(`order/${name}/plan.tfplan`));
  return Object.fromEntries(operations.map(({ step, block }, at) => [`${step} ${short(block)}`, waves[at] + 1]));
}

// Plan JSON does not show that a plain deletion runs late, and the lens says so.
const INPUTS = cases("order")
  .flatMap((name) => ["plan.tfplan", "plan.json"].map((file) => [name, file]))
  .filter((input) => input.join("/") !== "order/create-before-destroy/plan.json");

it.each(INPUTS)("holds against the log of applying %s/%s", async (name, file) => {
  const stack = await stackFrom(`${name}/${file}`);
  const { operations, waitsFor, waves, loops } = orderOf(stack);
  const log = textOf(`${name}/apply.jsonl`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const events = (type) =>
    log.map((event) => event.type === type && `${event.hook.action} ${event.hook.resource.addr}`);
  const [starts, ends] = [events("apply_start"), events("apply_complete")];
  const steps = (at) =>
    addressesAt(stack, operations[at].instances).map((address) => `${operations[at].step} ${address}`);

  expect([...operations.keys()].flatMap(steps).sort()).toEqual(starts.filter(Boolean).sort());
  expect(loops).toBe(false);
  for (const [at, earlier] of waitsFor.entries()) {
    const start = Math.min(...steps(at).map((step) => starts.indexOf(step)));
    for (const step of earlier.flatMap(steps))
      expect(ends.indexOf(step), `${step} before ${steps(at)}`).toBeLessThan(start);
    for (const other of earlier) expect(waves[other]).toBeLessThan(waves[at]);
  }
});

it("destroys a chain from its end, builds it from its start, and orders across what does not change", async () => {
  expect(await wavesIn("replace-chain")).toMatchObject({
    "delete server": 1,
    "delete subnet": 2,
    "delete network": 3,
    "create network": 4,
    "create subnet": 5,
    "create server": 6,
    "update dns": 7,
    "update role": 1,
    "update job": 2,
  });
});

it("destroys last under create_before_destroy", async () => {
  expect(await wavesIn("create-before-destroy")).toMatchObject({
    "create certificate": 1,
    "update listener": 2,
    "delete certificate": 3,
    "delete group": 1,
    "create template": 2,
    "create group": 3,
    "delete template": 4,
    "create server": 3,
    "delete server": 4,
    "delete key": 6,
    "delete old_pool": 2,
  });
});

it("orders removed blocks by the state", async () => {
  expect(await wavesIn("deletes")).toMatchObject({
    "delete user": 1,
    "delete database": 2,
    "delete cluster": 3,
    "update topic": 2,
  });
});

it("says from what create_before_destroy is inherited, and only with source", async () => {
  const keyIn = async (file) => {
    const stack = await stackFrom(`order/create-before-destroy/${file}`);
    return overlapsOf(stack).find(({ instances }) => addressesAt(stack, instances)[0] === "terraform_data.key");
  };
  expect(await keyIn("plan.tfplan")).toMatchObject({
    asks: false,
    inheritedFrom: ["terraform_data.server", "terraform_data.image"],
  });
  expect((await keyIn("plan.json")).asks).toBeUndefined();
});

it("finds how long a replaced object is missing, and what stays up meanwhile", async () => {
  const stack = await stackFrom("order/replace-chain/plan.tfplan");
  const [longest] = gapsOf(stack);
  expect(longest).toMatchObject({ from: 0, to: 5 });
  expect(addressesAt(stack, longest.users)).toEqual(["terraform_data.dns"]);
});

it("owns up to a loop", () => {
  const stack = {
    ...stackOf([instance("t.a", "update"), instance("t.b", "update")]),
    dependencies: { "t.a": ["t.b"], "t.b": ["t.a"] },
  };
  expect(orderOf(stack)).toMatchObject({ loops: true, waves: [0, 0] });
});
