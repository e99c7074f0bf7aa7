import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { cases } from "../../../fixtures/load.ts";
import { stackFrom } from "../../../fixtures/stacks.ts";
import { UNKNOWN_TEXT } from "../../model/shown.ts";
import { diffOf } from "../../query/diff.ts";
import { NO_WHAT_IF } from "../../query/lenses/scope.ts";
import { plainText } from "../phrase.ts";
import { birthNotesOf } from "./births.ts";
import { commandsFor } from "./commands.ts";
import { deferredReport } from "./deferred.ts";
import { narrowed } from "./lens-report.ts";
import { orderReport } from "./order.ts";
import { targetedReport } from "./targeted.ts";
import { unknownsReport } from "./unknowns.ts";

const PLANS = ["aws", "features", "versions"]
  .flatMap(cases)
  .flatMap((name) => [`${name}/plan.tfplan`, `${name}/plan.json`]);

it.each(PLANS)("words every lens of %s, and finds a birth for each unknown", async (file) => {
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
    const notes = birthNotesOf(stack, at, diff);
    const showing = [...diff.changes, ...diff.computed].filter(({ afterText, lines }) =>
      JSON.stringify(lines ?? afterText ?? "").includes(UNKNOWN_TEXT),
    );
    expect(showing.filter(({ label }) => !notes.get(label)?.length).map(({ label }) => label)).toEqual([]);
  }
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
