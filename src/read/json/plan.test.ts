import { describe, expect, it } from "vitest";
import { cases, fixtureJson } from "../../../fixtures/load.ts";
import { instanceAt, readFixture, readOne } from "../../../fixtures/reading.ts";
import { formatPath } from "../../model/path.ts";
import { ExactNumber, UNKNOWN } from "../../model/value.ts";

const planOf = (entry, rest = {}) => readOne({ resource_changes: [{ address: "a_b.c", ...entry }], ...rest });
const changeOf = async (change) => (await planOf({ change })).instances[0];

describe("changes", () => {
  it("puts unknowns where the mask says true, and only there", async () => {
    const { after } = await changeOf(
      JSON.parse(`{"actions":["create"],"after":{"list":[null,1],"known":{}},
        "after_unknown":{"__proto__":true,"id":true,"list":[true,false],"known":{},"absent":[]}}`),
    );
    expect(Object.entries(after)).toEqual([
      ["__proto__", UNKNOWN],
      ["id", UNKNOWN],
      ["known", {}],
      ["list", [UNKNOWN, 1]],
    ]);
  });

  it("turns masks into paths", async () => {
    const masks = { before_sensitive: true, after_sensitive: { b: [false, { c: true }], a: true, d: {} } };
    const instance = await changeOf({ actions: ["update"], ...masks });
    expect([instance.sensitiveBefore, instance.sensitiveAfter]).toEqual([[[]], [["a"], ["b", 1, "c"]]]);
  });

  it("keeps numbers that a double would round, and leaves strings alone", async () => {
    const after =
      '[9007199254740993,-0.10000000000000000002,9007199254740991,0.30000000000000004,"\\",9007199254740993"]';
    const plan = await readOne(
      `{"resource_changes":[{"address":"a.b","change":{"actions":["create"],"after":{"n":${after}}}}]}`,
    );
    expect(plan.instances[0].after.n).toStrictEqual([
      new ExactNumber("9007199254740993"),
      new ExactNumber("-0.10000000000000000002"),
      9007199254740991,
      0.30000000000000004,
      '",9007199254740993',
    ]);
  });

  it.each([
    [["create", "delete"], "replace", true],
    [["delete", "create"], "replace", undefined],
    [["create", "forget"], "create,forget", undefined],
    [["teleport"], "teleport", undefined],
    [["replace"], "[replace]", undefined],
    [[], "no-op", undefined],
  ])("reads %j as %s", async (actions, action, createsFirst) => {
    expect(await changeOf({ actions })).toMatchObject({ action, createsFirst });
  });

  it("names what it does not know and what is missing", async () => {
    const plan = await planOf({ cost: 1, change: { actions: [], risk: 2 } }, { format_version: "2.0", budgets: [] });
    expect(plan.instances[0].unknownFields).toEqual(["cost", "risk"]);
    expect(plan.problems.map(({ message }) => message).join()).toMatch(/newer.*budgets.*no action.*no configuration/);
  });

  it("builds one spelling of an address from its parts", async () => {
    const plan = await planOf({ module_address: 'module.m["\\u0041"]', index: "${x}\n", provider_name: "aws.west" });
    expect(plan.instances[0]).toMatchObject({
      address: 'module.m["A"].a_b.c["$${x}\\n"]',
      key: "${x}\n",
      provider: "aws",
    });
  });

  it("attaches drift to an object that has left the state", async () => {
    const drift = { address: "a.gone", change: { actions: ["delete"], before: { id: "1" } } };
    const plan = await readOne({ planned_values: {}, resource_drift: [drift] });
    expect(plan.mode).toBe("refresh-only");
    expect(plan.instances[0]).toMatchObject({ planned: false, before: null, drift: { before: { id: "1" } } });
  });

  it("attaches the drift of a moved object to its new address", async () => {
    const moved = { previous_address: "a_b.old", change: { actions: ["update"] } };
    const plan = await planOf(moved, { resource_drift: [{ address: "a_b.c", ...moved }] });
    expect(plan.instances).toMatchObject([{ movedFrom: "a_b.old", drift: { action: "update" } }]);
  });
});

it.each(cases("versions"))("tells the tool and version of %s", async (name) => {
  const { tool, version } = await readFixture(`${name}/plan.json`);
  expect(`${tool.replace("open", "")} ${version}`).toBe(fixtureJson(`${name}/truth.json`).cli);
});

describe("configuration", () => {
  const moduleOf = async (root_module, rest = {}, provider_config = {}) =>
    (await readOne({ format_version: "1.2", configuration: { root_module, provider_config }, ...rest })).configuration;
  const argumentsOf = async (expressions, rest) =>
    (await moduleOf({ resources: [{ address: "a.b", expressions }] }, rest)).resources.get("a.b").arguments;
  const referencesOf = async (references, rest) =>
    (await argumentsOf({ x: { references } }, rest))
      .get("x")
      .references.map((to) => formatPath([to.root, ...to.steps]));

  it.each([
    ["t.a[0].id t.a[0] t.a", "t.a[0].id"],
    ["module.m.out.k module.m.out module.m", "module.m.out.k"],
    ["module.m.out module.m module.m", "module.m.out module.m"],
    ['module.m["x"].out module.m["x"] module.m each.key', "module.m.x.out module.m each.key"],
    ["data.t.a.id data.t.a var.i data.t.a", "data.t.a.id var.i data.t.a"],
    ['var.v["a.b"] var.v var.v["a.b"] var.v', 'var.v["a.b"]'],
  ])("reads the references %s", async (written, meant) => {
    expect(await referencesOf(written.split(" "))).toEqual(meant.split(" "));
  });

  it("takes every reference of an old plan as its own", async () => {
    expect(await referencesOf(["module.m.out", "module.m"], { format_version: "0.1" })).toHaveLength(2);
  });

  it("tells constants, bags and nested blocks apart", async () => {
    const found = await argumentsOf({
      both: { constant_value: "a", references: ["var.k"] },
      constant: { constant_value: null },
      hidden: {},
      many: [{ port: { constant_value: 1 } }, {}],
      single: { references: { constant_value: 2 } },
    });
    expect([...found.values()].map(({ kind }) => kind)).toEqual([
      "references",
      "literal",
      "references",
      "blocks",
      "blocks",
    ]);
    expect(found.get("many").blocks[0].arguments.get("port")).toEqual({ kind: "literal", value: 1 });
  });

  it("leads a resource in a module to its provider, and notes its conditions", async () => {
    const root = await moduleOf(
      { module_calls: { m: { module: { resources: [{ address: "aws_x.y", provider_config_key: "aws.west" }] } } } },
      { checks: [{ address: { to_display: "module.m.aws_x.y" }, status: "pass" }] },
      {
        "aws.west": { name: "aws", alias: "west", expressions: { region: { references: ["var.region"] } } },
        "module.m:aws": { name: "aws", module_address: "module.m" },
      },
    );
    const call = root.calls.get("m");
    expect([...root.providers.keys(), ...call.module.providers.keys()]).toEqual(["aws.west"]);
    expect([...call.providers]).toEqual([["aws.west", "aws.west"]]);
    expect(call.module.resources.get("aws_x.y")).toMatchObject({
      provider: "aws.west",
      conditions: [{ references: [] }],
    });
  });
});

it("lists what only the state holds as unplanned", async () => {
  const plan = await readFixture("features/target/plan.json");
  const [leftOut] = fixtureJson("features/target/truth.json").leftOut.filter((address) => instanceAt(plan, address));
  const instance = instanceAt(plan, leftOut);
  expect(instance).toMatchObject({ planned: false, action: "no-op" });
  expect(instance.after).toBe(instance.before);
});
