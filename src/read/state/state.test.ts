import { expect, it } from "vitest";
import { decoded, instanceAt, readFixture, readOne } from "../../../fixtures/reading.ts";
import { unflatten } from "./flatmap.ts";

const v4 = (...instances) =>
  readOne({ version: 4, resources: [{ module: "module.m[0]", mode: "managed", type: "a_b", name: "c", instances }] });

it("reads a raw state as show -json prints it", async () => {
  const raw = decoded(await readFixture("other-inputs/state-v4.tfstate"));
  expect(raw.instances).toHaveLength(10);
  expect(raw.outputs.map(({ action }) => action)).toContain("no-op");
  expect(raw).toEqual(decoded(await readFixture("other-inputs/state-show.json")));
});

it("unwraps values of no fixed type, but not a block that looks like one", async () => {
  const block = { type: "string", value: "x" };
  const attributes = {
    a: { value: [block], type: ["list", ["map", "string"]] },
    b: [block, { value: 1, type: "number" }],
  };
  expect((await v4({ attributes })).instances[0].before).toEqual({ a: [block], b: [block, 1] });
});

it("reads deposed, tainted and flat objects with their facts", async () => {
  const steps = [
    { type: "get_attr", value: "tags" },
    { type: "index", value: { value: "k", type: "string" } },
  ];
  const plan = await v4(
    { deposed: "00aa", attributes_flat: { "l.#": "1", "l.0": "x" }, depends_on: ["a_b.d[1]"] },
    { status: "tainted", create_before_destroy: true, attributes: {}, sensitive_attributes: [steps] },
  );
  expect(decoded(plan).instances).toMatchObject([
    {
      address: "module.m[0].a_b.c",
      sensitiveBefore: [["tags", "k"]],
      stored: { tainted: true, createBeforeDestroy: true },
    },
    { deposed: "00aa", before: { l: ["x"] }, stored: { dependencies: ["module.m.a_b.d"] } },
  ]);
});

it("reads a state from Terraform 0.11", async () => {
  const plan = await readFixture("other-inputs/state-v3.tfstate");
  const web = instanceAt(plan, "null_resource.web[1]");
  expect(plan.instances).toHaveLength(4);
  expect(web).toMatchObject({ provider: "null", before: { triggers: { name: "sharp-colt" } } });
  expect(plan.stored(web).dependencies).toEqual(["random_pet.name"]);
});

it("takes a 0.11 dependency on a module as one on its blocks", async () => {
  const modules = [
    { path: ["root"], resources: { "a.top": { primary: {}, depends_on: ["module.m", "data.a.d.*"] } } },
    { path: ["root", "m"], resources: { "a.in.0": { primary: {} }, "a.in.1": { primary: {} } } },
  ];
  const plan = await readOne({ version: 3, modules });
  expect(plan.stored(instanceAt(plan, "a.top")).dependencies).toEqual(["module.m.a.in", "data.a.d"]);
});

it("unflattens sets, empty collections and keys with dots", () => {
  const flat = {
    "tags.%": "1",
    "tags.k8s.io/x": "1",
    "rule.#": "2",
    "rule.90.to": "b",
    "rule.100.to": "c",
    "none.#": "0",
  };
  expect(unflatten(flat)).toEqual({ tags: { "k8s.io/x": "1" }, rule: [{ to: "b" }, { to: "c" }], none: [] });
});
