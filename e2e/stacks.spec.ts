import { expect, HOSTED, test } from "./app.ts";

test.beforeEach(async ({ app }) => {
  await app.page.goto(HOSTED);
  await app.page.getByRole("button", { name: /Will the next stack change too/ }).click();
});

test("the overview draws the stacks in apply order, and a chain leads from one into another", async ({ app, page }) => {
  const order = page.getByRole("region", { name: "Apply order of the stacks" });
  await expect(order.getByRole("button")).toHaveText([/^network/, /^database.*4 forecast/, /^app.*2 forecast/]);
  await expect(order.locator("text", { hasText: "network_id" }).first()).toBeVisible();
  await app.share("Picture");
  expect(await app.copied("Copy Mermaid")).toMatch(/Apply order of 3 stacks.*database.*network_id/s);
  await app.button("Close").click();

  const forecast = page.getByRole("region", { name: "Forecast" });
  await forecast.getByRole("button", { name: /terraform_data\.service/ }).click();
  await expect(forecast).toContainText('range = "10.2.0.0/16"');
  await forecast.getByRole("button", { name: "network", exact: true }).click();
  await expect(app.card(/^Cause: /).and(page.locator("[aria-current=true]"))).toContainText("10.2.0.0/16");
});

test("each stack keeps its selection and lens, and a link carries the forecast", async ({ app, page }) => {
  const enter = (name: RegExp) =>
    page.getByRole("region", { name: "Apply order of the stacks" }).getByRole("button", { name }).click();
  const lens = page.getByRole("navigation", { name: "Lenses" }).getByRole("button", { name: /Everything/ });
  await enter(/^database/);
  await app.list.getByRole("button", { name: /terraform_data\.backups/ }).click();
  await expect(app.explanation).toContainText("retention = 30");
  await lens.click();

  await app.button("3 stacks").click();
  await enter(/^app/);
  await expect(lens).toHaveAttribute("aria-pressed", "false");
  await app.button("3 stacks").click();
  await enter(/^database/);
  await expect(lens).toHaveAttribute("aria-pressed", "true");
  await expect(app.selected).toHaveText("terraform_data.backups");

  await page.goto(await app.link());
  await expect(app.explanation).toContainText("goes from 14 to 60");
});

test("an upstream stack is a card in the graph, with arrows to what it will change", async ({ app, page }) => {
  await page
    .getByRole("region", { name: "Apply order of the stacks" })
    .getByRole("button", { name: /^database/ })
    .click();
  await expect(app.card(/next plan/).first()).toBeVisible();
  await app.card(/^Cause: network.*Upstream stack/).click();
  await expect(app.explanation).toContainText(/Once that is applied.*terraform_data/);
});
