import { readdirSync } from "node:fs";
import { fixtureFile, fixturePath } from "../fixtures/load.ts";
import { expect, HOSTED, SHOP, test } from "./app.ts";

/** The shop's earlier configuration as a dropped folder, with `edit` applied to each file. */
function beforeFolder(edit = (text: string) => text) {
  return readdirSync(fixturePath("aws/shop-pr/before"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".tf"))
    .map((path) => {
      const text = Buffer.from(fixtureFile(`aws/shop-pr/before/${path}`).bytes).toString();
      return { name: `before/${path}`, bytes: Buffer.from(edit(text)) };
    });
}

test("a saved plan dropped with its before/ folder shows proved causes", async ({ app }) => {
  await app.open(SHOP, ...beforeFolder());
  const card = app.card(/^Cause: .*hash_key/);
  await expect(card).toContainText("main.tf:14, proved");
  await expect(app.list.getByText("proved").first()).toBeVisible();
  await card.click();
  await expect(app.explanation.getByRole("deletion")).toContainText("visitor_id");
  await expect(app.explanation.getByRole("insertion")).toContainText("customer_id");
});

test("Edits shows each changed line with what it causes, and what no line causes", async ({ visit }) => {
  const app = await visit(HOSTED);
  const withUnusedLocal = (text: string) =>
    text.includes("visitor_id") ? `${text}\nlocals {\n  spare = 1\n}\n` : text;
  await app.open(SHOP, ...beforeFolder(withUnusedLocal));
  await app.lens("Edits").click();
  const reader = await visit(await app.link());
  for (const { graph } of [app, reader]) {
    await expect(graph).toContainText(/line 14.*visitor_id.*customer_id.*1 replace/);
    await expect(graph).toContainText("Changes nothing: nothing uses it.");
    await expect(graph).toContainText(/Changes that no line causes.*aws_sns_topic\.order_events was changed outside/);
  }
  await app.graph.getByRole("button", { name: /1 replace.*hash_key/ }).click();
  await expect(app.selected).toContainText("hash_key");
  await app.expectAccessible();
});

test("a likely cause shows its candidates, and adding the earlier configuration proves it", async ({ app }) => {
  await app.open(SHOP);
  await expect(app.lens("Edits")).toHaveCount(0);
  await app
    .card(/^Cause: .*likely, 1 of/)
    .first()
    .click();
  await expect(app.explanation).toContainText(/The likeliest of \d+ candidates\. It could also start at:.*\.tf:\d+/);
  await app.page.keyboard.press("x");
  const progress = await app.progress.getAttribute("aria-label");
  await app.explanation.getByRole("button", { name: "Add the earlier configuration" }).click();
  await app.expectAccessible();
  await app.dialog.getByLabel("Earlier configuration: add folder").setInputFiles(fixturePath("aws/shop-pr/before"));
  await expect(app.dialog).toContainText("before/");
  await app.button("Close").click();
  await expect(app.lens("Edits")).toBeVisible();
  await expect(app.card(/^Cause: .*proved/).first()).toBeVisible();
  await expect(app.progress).toHaveAccessibleName(progress);
});
