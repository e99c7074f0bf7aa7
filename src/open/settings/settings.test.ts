import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { reviewAt } from "../../../fixtures/findings.ts";
import { fixtureFile, fixtureJson, fixturePath } from "../../../fixtures/load.ts";
import { reviewOf } from "../../library.ts";
import { findingCards } from "../../report/findings/index.ts";
import { openFiles } from "../index.ts";
import { applySettings } from "./apply.ts";
import { parseSettings } from "./parse.ts";

const parse = (text) => parseSettings(text, ".whyplan.yml");
const PLAN = fixtureFile("findings/bucket-grant/plan.tfplan");
const ACCEPT = "accept:\n  - { rule: stateful-destroy, reason: Agreed, until: 2027-03-01 }";
const LOWER = 'severity: [{ rule: stateful-destroy, stack: "dev*", level: note }]';
const PROTECT = "protect: [{ type: google_storage_*, reason: Ask first }]";

/** The findings on a replaced bucket, and what is remarked on. */
async function outcome(text, { base, name = "dev/plan.tfplan", today = "2027-03-01" } = {}) {
  const review = await reviewOf(PLAN.bytes, { name });
  const { stacks, detail } = applySettings(review, {
    file: "f",
    settings: parse(text),
    base: base === undefined ? undefined : parse(base),
    today,
  });
  const findings = stacks[0].findings.filter(({ rule }) => rule !== "replaced-parent");
  return [
    ...findings.map(({ rule, severity, detail }) => `${rule} ${detail.accepted ? "accepted" : severity}`),
    ...detail.gate.remarks.map(({ kind, setting = "" }) => `${kind} ${setting}`.trim()),
    ...(detail.gate.failOn ? [`fails on ${detail.gate.failOn}`] : []),
  ].join(", ");
}

it.each([
  ["", {}, "stateful-destroy danger"],
  [LOWER, {}, "stateful-destroy note"],
  [LOWER, { name: "prod/dev-tools/plan.tfplan" }, "stateful-destroy danger, unused severity"],
  ["severity: [{ rule: stateful-destroy, level: note }, { rule: stateful-destroy, level: off }]", {}, ""],
  [PROTECT, {}, "protected danger, stateful-destroy danger"],
  ["protect: [{ actions: [delete] }]", {}, "stateful-destroy danger"],
  [ACCEPT, {}, "stateful-destroy accepted"],
  [ACCEPT, { today: "2027-03-02" }, "stateful-destroy danger, ended"],
  ["accept: [{ rule: cosmetic, reason: Old }]", {}, "stateful-destroy danger, unused"],
  ["accept: [{ rule: cosmetic, stack: prod, reason: Elsewhere }]", {}, "stateful-destroy danger"],
  [LOWER, { base: "" }, "stateful-destroy danger, loosened severity"],
  [LOWER, { base: LOWER }, "stateful-destroy note"],
  ["", { base: LOWER }, "stateful-destroy danger"],
  ["", { base: PROTECT }, "protected danger, stateful-destroy danger, loosened protect"],
  ["fail-on: danger", { base: "fail-on: warning" }, "stateful-destroy danger, loosened fail-on, fails on warning"],
  [ACCEPT, { base: ACCEPT }, "stateful-destroy accepted"],
  [ACCEPT, { base: ACCEPT.replace("2027", "2026") }, "stateful-destroy accepted, added"],
])("%j with %j gives: %s", async (text, options, expected) => {
  expect(await outcome(text, options)).toBe(expected);
});

describe("a mistake is reported with its line", () => {
  it.each([
    ["\nfail-on: always", /:2: fail-on must be one of danger, warning/],
    ["fail-on: danger\nprotects: []", /:2: There is no setting named protects/],
    ["accept:\n  - rule: cosmetic\n    reasons: x", /:3: There is no setting named reasons/],
    ["accept:\n  - { rule: cosmetic, reason: x }\n  - rule: cosmetic", /:3: This entry needs reason/],
    ["accept:\n  - rule: cosmetics\n    reason: x", /:2: rule must be one of/],
    ["accept:\n  - rule: cosmetic\n    reason: x\n    until: 2027-02-30", /:4: until must be a date/],
    ["protect:\n  - stack: *prod", /:2: .*in quotes/],
    ["protect:\n  - aws_db_instance", /:2: Each entry of protect must be keys/],
    ["fail-on: danger\nfail-on: warning", /:2: This is not valid YAML/],
    ["- fail-on", /:1: The file must be keys/],
  ])("%j", (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });
});

it.each(["findings/refactor", "findings/shifted", "findings/targeted"])(
  "the lines that the findings of %s offer accept them",
  async (name) => {
    const review = await reviewAt(name);
    const entries = findingCards(review.stacks[0]).flatMap(({ acceptance }) => acceptance?.split("\n").slice(1) ?? []);
    const [stack] = applySettings(review, { file: "f", settings: parse(["accept:", ...entries].join("\n")) }).stacks;
    expect(entries.length).toBeGreaterThan(0);
    expect(stack.findings.filter(({ severity, detail }) => severity !== "note" && !detail.accepted)).toEqual([]);
  },
);

it("the library and a dropped folder take the same settings, also as Windows saves them", async () => {
  const settings = `${LOWER}\r\n${PROTECT}\r\n`;
  const files = [
    { name: "repo/dev/plan.tfplan", bytes: PLAN.bytes },
    { name: "repo/.whyplan.yml", bytes: Buffer.from(`\ufeff${settings}`, "utf16le") },
  ];
  const { findings } = (await reviewOf(PLAN.bytes, { name: "dev", settings })).stacks[0];
  expect(findings.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual([
    "protected danger",
    "replaced-parent danger",
    "stateful-destroy note",
  ]);
  expect((await openFiles(files)).review.stacks[0].findings).toEqual(findings);
});

it("the published schema is current", () => {
  const printed = execFileSync(process.execPath, [fixturePath("../scripts/settings-schema.mjs"), "--print"]);
  expect(JSON.parse(printed.toString())).toEqual(fixtureJson("../docs/settings.schema.json"));
}, 60_000);
