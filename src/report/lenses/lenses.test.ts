import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { cases } from "../../../fixtures/load.ts";
import { instance, stackOf, UNKNOWN } from "../../../fixtures/sketch.ts";
import { positionOf, stackFrom } from "../../../fixtures/stacks.ts";
import { UNKNOWN_TEXT } from "../../model/shown.ts";
import { diffOf } from "../../query/diff.ts";
import { NO_WHAT_IF, scopeOf } from "../../query/lenses/scope.ts";
import { plainText } from "../phrase.ts";
import { commandsFor } from "./commands.ts";
import { deferredReport } from "./deferred.ts";
import { narrowed } from "./lens-report.ts";
import { orderNote, scopeNote } from "./notes.ts";
import { orderReport } from "./order.ts";
import { targetedReport } from "./targeted.ts";
import { originNotesOf, outputOrigins } from "./unknown-origins.ts";
import { unknownsReport } from "./unknowns.ts";

const PLANS = ["aws", "features", "versions"]
  .flatMap(cases)
  .flatMap((name) => [`${name}/plan.tfplan`, `${name}/plan.json`]);

it.each(PLANS)("words every lens of %s, and finds a origin for each unknown", async (file) => {
  const stack = await stackFrom(file);
  for (const report of [deferredReport, unknownsReport, targetedReport, orderReport]) {
    const { gist, brief, sections } = report(stack);
    const items = sections.flatMap((section) => section.items);
    const phrases = items.flatMap(({ text, details = [], more }) => [text, ...details, ...(more?.lines ?? [])]);
    expect(plainText(gist)).toMatch(/\.$/);
    expect([gist, ...brief, ...phrases].map(plainText).join("\n")).not.toMatch(/undefined|NaN| {2}| [,.](\s|$)/);
    // The list drops an entry without text, and would lose its card.
    expect(items.filter(({ subject, text }) => subject && text.length === 0)).toEqual([]);
  }
  for (const at of stack.instances.keys()) {
    const diff = diffOf(stack, at);
    const notes = originNotesOf(stack, at, diff);
    const showing = [...diff.changes, ...diff.computed].filter(({ afterText, lines }) =>
      JSON.stringify(lines ?? afterText ?? "").includes(UNKNOWN_TEXT),
    );
    expect(showing.filter(({ label }) => !notes.get(label)?.length).map(({ label }) => label)).toEqual([]);
  }
});

it("follows an unknown output back past an argument that only passes it on", () => {
  const stack = stackOf(
    [instance("t.a", "create"), instance("t.b", "update"), instance("t.c", "update")],
    [
      { to: 1, from: [0], path: ["arn"], into: ["role"] },
      { to: 2, from: [1], path: ["role"], into: ["role"] },
    ],
  );
  const origins = (source) => outputOrigins(stack, { after: UNKNOWN, sources: [source] }).map(plainText);
  expect(origins(1)).toEqual([expect.stringMatching(/because of arn of t\.a/)]);
  expect(origins(0)).toEqual([]);
});

it("says of one instance when its steps run, and why it is in scope", async () => {
  const stack = await stackFrom("features/create-before-destroy-spreads/plan.tfplan");
  const at = (name) => positionOf(stack, `terraform_data.${name}`);
  expect(orderNote(stack, at("network")).map(plainText)).toEqual([
    "The new one is created in wave 2, after destroying terraform_data.sibling.",
    expect.stringMatching(/^The old one is destroyed in wave 6, after destroying terraform_data.subnet/),
  ]);
  const roleOf = (name, options) =>
    plainText(scopeNote(stack, scopeOf(stack, { ...NO_WHAT_IF, ...options }), at(name))[0]);
  const addresses = ["terraform_data.subnet"];
  expect(roleOf("network", { addresses })).toBe("Pulled in: needed by terraform_data.subnet.");
  expect(roleOf("server", { addresses })).toMatch(/^Left out/);
  expect(roleOf("server", { addresses, destroy: true })).toMatch(/^Destroyed with a target: dependent on/);
  expect(roleOf("network", { addresses, destroy: true, exclude: true })).toMatch(/^Spared: needed by/);
});

it("keeps a replacement's two steps when a filter narrows the waves", async () => {
  const stack = await stackFrom("features/create-before-destroy-spreads/plan.tfplan");
  const only = new Set([stack.instances.findIndex(({ address }) => address === "terraform_data.sibling")]);
  const rows = narrowed(orderReport(stack).sections, only).flatMap(({ title, items }) =>
    items.flatMap((item) => item.rows ?? []).map(({ action }) => `${title} ${action}`),
  );
  expect(rows).toEqual(["Wave 1 delete", "Wave 3 create"]);
});

describe("the command", async () => {
  const stack = await stackFrom("features/no-changes/plan.tfplan");
  const addresses = ["t.plain", `t.x["it's $HOME \`a\` = *"]`, 't.x["’"]'];

  it.skipIf(process.platform === "win32").each([false, true])("passes each address whole through sh", (isMultiline) => {
    const { posix } = commandsFor(stack, { ...NO_WHAT_IF, addresses }, isMultiline);
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${posix}`], { encoding: "utf8" });
    expect(words.trim().split("\n")).toEqual(["terraform", "plan", ...addresses.map((each) => `-target=${each}`)]);
  });

  it("doubles the quotes that PowerShell would end a string at", () => {
    expect(commandsFor(stack, { addresses, exclude: true, destroy: true }).powershell).toBe(
      `tofu plan -destroy '-exclude=t.plain' '-exclude=t.x["it''s $HOME \`a\` = *"]' '-exclude=t.x["’’"]'`,
    );
  });
});
