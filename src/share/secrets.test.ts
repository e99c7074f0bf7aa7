import { inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { notesOf, picturesOf } from "../../fixtures/exports.ts";
import { readOne } from "../../fixtures/reading.ts";
import { secretSource } from "../../fixtures/secret-source.ts";
import { reviewOf } from "../../fixtures/sketch.ts";
import { analyse } from "../analyse/index.ts";
import { combine } from "../open/combine.ts";
import { openFiles } from "../open/index.ts";
import { readModule } from "../read/source/module.ts";
import { loadParser } from "../read/source/syntax.ts";
import { reviewMarkdown } from "../report/markdown/index.ts";
import { reviewText } from "../report/terminal/index.ts";
import { linkTo } from "./link.ts";
import { pageOf } from "./page.ts";
import { trim } from "./trim.ts";

/** Both a name and a value, so that every export must show it. */
const PLAIN = "plainly-visible";

/** Each way in which a plan shows that a value is a secret: the value's holder and the plan's marks for it. */
const MARKINGS = {
  attribute: (secret) => ({ values: { setting: secret }, marks: { setting: true } }),
  nested: (secret) => ({ values: { rule: [{ a: secret, b: 1 }] }, marks: { rule: [{ a: true }] } }),
  wholeMap: (secret) => ({ values: { env: { deep: [secret] } }, marks: { env: true } }),
  schema: (secret) => ({ type: "aws_db_instance", values: { password: secret } }),
  name: (secret) => ({ values: { client_secret: secret } }),
  url: (secret) => ({ values: { endpoint: `postgres://app:${secret}@db.example.com/app` } }),
  privateKey: (secret) => ({ values: { blob: `-----BEGIN PRIVATE KEY-----\n${secret}\n-----END PRIVATE KEY-----\n` } }),
  variable: (secret) => ({ values: { setting: secret }, variable: true }),
  output: (secret) => ({ values: { setting: secret }, output: true }),
};

/** Where an unmarked copy of it stands. */
const COPIES = {
  none: () => "nothing",
  whole: (secret) => secret,
  inText: (secret) => `run --with=${secret} now`,
  inJson: (secret) => JSON.stringify({ list: [{ value: secret }] }),
  inYaml: (secret) => `a:\n  b: ${secret}\n`,
  inList: (secret) => [{ items: [secret] }],
  asKey: (secret) => ({ [secret]: "x" }),
  base64: (secret) => btoa(secret),
};

const secret = fc.stringMatching(/^[A-Za-z0-9]{14,24}$/).map((text) => `Zq7${text}`);
const planted = fc.record({
  marking: fc.constantFrom(...Object.keys(MARKINGS)),
  copy: fc.constantFrom(...Object.keys(COPIES)),
  actions: fc.constantFrom(["create"], ["update"], ["delete"], ["delete", "create"], ["no-op"]),
  copyIn: fc.constantFrom("resource", "unchanged", "output", "drift", "check", "address", "reference"),
  old: secret,
  fresh: secret,
});

function resource(type, name, actions, sides, marks = {}) {
  const before = actions.join() === "create" ? null : sides.before;
  const after = {
    delete: null,
    "no-op": before,
    update: sides.after,
    create: sides.after,
    "delete,create": sides.after,
  }[actions.join()];
  const provider_name = type.startsWith("aws") ? "registry.terraform.io/hashicorp/aws" : "example.com/acme/thing";
  const change = {
    actions,
    before,
    after,
    after_unknown: {},
    before_sensitive: !!before && marks,
    after_sensitive: !!after && marks,
  };
  return { address: `${type}.${name}`, mode: "managed", type, name, provider_name, change };
}

function plant(plan, { marking, copy, actions, copyIn, old, fresh }, name) {
  const current = ["delete", "no-op"].includes(actions.join()) ? old : fresh;
  const { type = `thing_${name}`, marks, variable, output } = MARKINGS[marking](current);
  // A variable or an output tells of its present value only.
  const earlier = variable || output ? current : old;
  const sides = {
    before: { ...MARKINGS[marking](earlier).values, n: 1 },
    after: { ...MARKINGS[marking](current).values, n: 2 },
  };
  plan.resource_changes.push(resource(type, name, actions, sides, marks));
  const root = plan.configuration.root_module;
  if (variable) {
    plan.variables[name] = { value: current };
    root.variables[name] = { sensitive: true };
    root.resources.push({
      address: `${type}.${name}`,
      mode: "managed",
      type,
      name,
      expressions: { setting: { references: [`var.${name}`] } },
    });
  }
  if (output) plan.output_changes[name] = { actions: ["create"], before: null, after: current, after_sensitive: true };
  const echo = COPIES[copy](current);
  const holder = (action, before, after) =>
    resource("thing_copy", name, [action], { before: { echo: before }, after: { echo: after } });
  if (copyIn === "resource") plan.resource_changes.push(holder("update", "earlier", echo));
  if (copyIn === "unchanged") plan.resource_changes.push(holder("no-op", echo, echo));
  if (copyIn === "address") {
    const keyed = holder("update", "earlier", "later");
    plan.resource_changes.push({ ...keyed, address: `${keyed.address}["${current}"]`, index: current });
  }
  if (copyIn === "reference") {
    const source = resource("thing_map", name, ["update"], {
      before: { map: { [current]: "a" } },
      after: { map: { [current]: "b" } },
    });
    const reader = holder("update", "a", "b");
    const references = [`${source.address}.map["${current}"]`, `${source.address}.map`, source.address];
    plan.resource_changes.push(source, reader);
    root.resources.push(
      { ...source, change: undefined },
      { ...reader, change: undefined, expressions: { echo: { references } } },
    );
  }
  if (copyIn === "output") plan.output_changes[`${name}_copy`] = { actions: ["create"], before: null, after: echo };
  if (copyIn === "drift") {
    plan.resource_drift.push(holder("update", echo, "edited"));
    plan.resource_changes.push(holder("update", "edited", "reset"));
  }
  if (copyIn === "check") {
    const address = { kind: "check", name, to_display: `check.${name}` };
    const problems = [{ message: `It is ${JSON.stringify(echo)}` }];
    plan.checks.push({ address, status: "fail", instances: [{ address, status: "fail", problems }] });
  }
}

function planOf(plantings) {
  const plan = {
    format_version: "1.2",
    terraform_version: "1.9.8",
    variables: {},
    resource_changes: [resource("thing_plain", PLAIN, ["update"], { before: { label: "x" }, after: { label: PLAIN } })],
    resource_drift: [],
    output_changes: {},
    checks: [],
    configuration: { root_module: { resources: [], variables: {} } },
  };
  for (const [index, planting] of plantings.entries()) plant(plan, planting, `r${index}`);
  return { name: "plan.json", bytes: Buffer.from(JSON.stringify(plan)) };
}

async function exportsOf(opened) {
  const { review } = opened;
  const unpacked = (text) =>
    inflateRawSync(Buffer.from(text.match(/(?:review=|stream">)([\w-]+)/)[1], "base64url")).toString();
  const text = (address) => reviewText(review, { colour: false, width: 500, address });
  return [
    JSON.stringify(review),
    unpacked(linkTo("https://example.com/", trim(review, { values: "changed", source: true }).review)),
    unpacked((await pageOf("<html></html>", review)).html),
    [undefined, ...review.stacks[0].instances.map(({ address }) => address)].map(text).join("\n"),
    reviewMarkdown(review),
    notesOf(review),
    ...picturesOf(opened),
  ];
}

test("no secret planted in a plan reaches JSON, a link, a page, the terminal, Markdown, notes or a picture", async () => {
  const holds = fc.asyncProperty(fc.array(planted, { minLength: 1, maxLength: 4 }), async (plantings) => {
    const opened = await openFiles([planOf(plantings)]);
    const secrets = plantings.flatMap(({ old, fresh }) => [old, fresh, btoa(old), btoa(fresh)]);
    for (const exported of await exportsOf(opened)) {
      expect(exported).toContain(PLAIN);
      expect(secrets.filter((text) => exported.includes(text))).toEqual([]);
    }
  });
  await fc.assert(holds, { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
});

test("no literal that could flow into a secret reaches any export, whether the plan takes it or not", async () => {
  await loadParser();
  const holds = fc.asyncProperty(secretSource(PLAIN), async ({ source, plan: json }) => {
    const plan = await readOne(json);
    plan.configuration = readModule(".", [{ name: "main.tf", bytes: Buffer.from(source) }]).module;
    const opened = combine([{ review: reviewOf(analyse(plan)), plans: [plan] }], []);
    expect(JSON.stringify(opened.review.stacks[0].detail.excerpts)).toContain("(sensitive)");
    for (const exported of await exportsOf(opened)) {
      expect(exported).toContain(PLAIN);
      expect(exported.match(/Zq\d+x/g)).toBeNull();
    }
  });
  await fc.assert(holds, { seed: 11, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
});
