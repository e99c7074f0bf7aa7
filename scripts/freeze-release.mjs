// Writes a link, pages and stored notes of the current format to fixtures/released/VERSION/.
// Run it before a format is released and never after: every later whyplan must open what is there.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "vite";
import { root } from "./run.mjs";

const vite = await createServer({
  root,
  configFile: false,
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
});
const paths = [
  "model/review",
  "open/index",
  "share/link",
  "share/page",
  "share/plan-id",
  "share/stored-marks",
  "share/trim",
];
const modules = await Promise.all(
  [...paths.map((path) => `/src/${path}.ts`), "/fixtures/load.ts"].map((path) => vite.ssrLoadModule(path)),
);
const { FORMAT_VERSION, fixtureFile, linkTo, openFiles, pageOf, planIdOf, storedForm, trim } = Object.assign(
  {},
  ...modules,
);

const { review: plain } = await openFiles([fixtureFile("aws/shop-pr/plan.tfplan")]);
const [stack] = plain.stacks;
const plan = planIdOf(stack);
const { address, detail } = stack.instances.find(({ action }) => action === "replace");
const at = Date.UTC(2026, 0, 1);
const marks = {
  ticks: [
    { on: { plan, cause: stack.causes[0].id }, done: true, at },
    { on: { plan, address }, done: true, at, fingerprint: detail.fingerprint },
  ],
  notes: [{ on: { plan, address }, text: "Apply this outside office hours.", at }],
};
const review = { ...plain, detail: { ...plain.detail, marks } };
const short = trim(review, { values: "changed", source: true }).review;
const view = new URLSearchParams({ lens: "causes" });
const shell = "<!doctype html>\n<html><head><title>whyplan</title></head><body></body></html>\n";
const encrypted = await pageOf(shell, short, { view, encrypt: true });
const addresses = stack.instances.map((instance) => instance.address);
const expected = { plan, summary: stack.summary, addresses, marks, view: `${view}`, key: encrypted.fragment };

const files = {
  "link.txt": `${linkTo("https://example.com/whyplan/", short, view)}\n`,
  "page.html": (await pageOf(shell, review, { view })).html,
  "encrypted.html": encrypted.html,
  "stored-notes.json": `${storedForm(marks, plan)}\n`,
  "expected.json": `${JSON.stringify(expected, null, 2)}\n`,
};
const folder = join(root, "fixtures/released", String(FORMAT_VERSION));
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
await vite.close();
