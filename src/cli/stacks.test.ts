import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, whyplan } from "../../fixtures/cli.ts";
import { fixturePath } from "../../fixtures/load.ts";
import { reviewMarkdown } from "../report/markdown/index.ts";
import { readLink } from "../share/link.ts";
import { openArguments } from "./inputs.ts";

const plan = (name, file = "plan.tfplan") => fixturePath(`${name}/${file}`);

function folderOf(files) {
  const folder = scratchFolder();
  for (const [path, from] of Object.entries(files)) cpSync(from, join(folder, path));
  return folder;
}

test("an Atlantis checkout gives the worst first, unchanged stacks on one line, and a shared cause once", async () => {
  const folder = folderOf({
    "default/app/app-default.tfplan": plan("aws/replaced-role"),
    "default/app/app-default.json": plan("aws/replaced-role", "plan.json"),
    "default/dns/default.tfplan": plan("features/no-changes"),
    "default/mail/default.tfplan": plan("features/no-changes"),
    "default/a-tag/default.tfplan": plan("aws/stale-lambda-tags-ok"),
    "staging/app/app-staging.tfplan": plan("aws/replaced-role"),
  });
  const { review } = await openArguments([folder], {}, false);
  const text = reviewMarkdown(review).replace(new RegExp(`[^\`]*${basename(folder)}/`, "g"), "");
  expect(text.match(/(?<=^\| `)[^`]+/gm)).toEqual(["default/app", "staging/app", "default/a-tag"]);
  expect(text).toContain("\nNo changes in `default/dns` and `default/mail`.\n");
  expect(text.match(/^\d\. `path` on/gm)).toHaveLength(1);
  expect(text).toMatch(/^- In each of `default\/app` and `staging\/app`:\n {2}- .*\*\*replace\*\*/m);
});

test("--since takes a link, and a link carries its answer", async () => {
  const link = (...args) => whyplan(["link", ...args, "--app-url", "https://example.com/"]).stdout.trim();
  const earlier = link(plan("causal/01-delta", "targeted.tfplan"));
  const { review } = await readLink(link(plan("causal/01-delta"), "--since", earlier));
  expect(reviewMarkdown(review)).toMatch(/Since the earlier plan:\*\* \d+ new.* as before.*\*\(new\)\*/s);
});

test("--since names itself when its file cannot be read", async () => {
  const opening = openArguments([plan("features/errored")], { since: join(scratchFolder(), "absent") });
  await expect(opening).rejects.toThrow(/^--since: Cannot read/);
});

test.each(["old", "old/live"])("--before %s gives each stack of a folder its earlier configuration", (before) => {
  const cases = { app: "aws/shop-pr", network: "proof/default-tags" };
  const files = Object.entries(cases).flatMap(([stack, name]) => [
    [`live/${stack}/plan.tfplan`, plan(name)],
    [`old/live/${stack}`, plan(name, "before")],
  ]);
  const cwd = scratchFolder();
  for (const [path, from] of files) cpSync(from, join(cwd, path), { recursive: true });
  const { stacks } = JSON.parse(whyplan(["explain", "live", "--before", before, "--format", "json"], { cwd }).stdout);
  expect(stacks.map(({ causes }) => causes.some(({ edited }) => edited?.length))).toEqual([true, true]);
});
