import { readFileSync } from "node:fs";
import { fixturePath } from "../fixtures/load.ts";
import { type App, expect, HOSTED, ONE_TAG, SHOP, STATE, test } from "./app.ts";

const THOUSAND = { name: "1k.tfplan", bytes: readFileSync(fixturePath("../bench/plans/1k.tfplan")) };
const PHONE = { width: 390, height: 800 };

const part = (app: App, title: string) => app.explanation.getByRole("heading", { name: title }).locator("..");
const pane = (app: App, name: string) =>
  app.page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name });

test("every pane, the pager and the keys follow a filter", async ({ app, page }) => {
  await app.open(THOUSAND);
  await expect(app.list).toContainText("15 replacements");
  await page.getByRole("combobox").fill('module.cell["cell-02"].module.ledger["green"].terraform_data.service');
  await page.getByRole("option", { name: /^Show only/ }).click();
  await expect(app.selected).toHaveText(/^terraform_data\.service/);
  await expect(app.explanation).toContainText('module.cell["cell-02"].module.ledger["green"]');
  await expect(app.explanation).toContainText("1 of 2");
  await expect(app.list).toContainText("Nothing that the filter shows is destroyed or replaced.");
  await page.keyboard.press("x");
  await expect(app.explanation.getByRole("checkbox")).toBeChecked();
  await app.list.getByRole("checkbox").first().check();
  await expect(app.progress).toHaveAccessibleName(/^2 of/);

  await app.explanation.getByRole("listitem").getByRole("button", { name: "terraform_data.release" }).first().click();
  await expect(app.explanation).toContainText("The filter hides this");
  await page.keyboard.press("x");
  await expect(app.progress).toHaveAccessibleName(/^2 of/);
  await app.lens("Unknowns").click();
  await expect(app.list).toContainText("The sentences and their counts are about the whole plan.");
});

test("a search takes the exact match first, and opens its module and row", async ({ app }) => {
  await app.open("causal/11-harbor/plan.tfplan");
  await app.find("terraform_data.gateway");
  await expect(app.selected).toHaveText("terraform_data.gateway");

  await app.open(THOUSAND);
  await app.find('module.cell["cell-02"].module.ledger["green"].terraform_data.service[1]');
  await expect(app.card(/ledger\.terraform_data\.service/)).toHaveAttribute("aria-current", "true");
  await expect(app.card(/ledger\.terraform_data\.release/)).toBeVisible();
  await expect(app.list.getByRole("button", { name: /cell-02.*green.*service\[1\]/ }).first()).toBeInViewport();

  await app.open(SHOP);
  await app.find("module.network.aws_vpc.this");
  await expect(app.card("module.network.aws_vpc.this")).toHaveAttribute("aria-current", "true");
  await expect(app.card("module.network.aws_vpc.this")).toBeInViewport();
});

test("all dependents are listed, the direct ones first", async ({ app }) => {
  await app.open(STATE);
  await app.find("terraform_data.network");
  await expect(part(app, "What depends on it")).toContainText(/subnet.*By way of those:.*terraform_data\.app/);
});

test("an instance has its own dependencies, and its block's are marked as such", async ({ app }) => {
  await app.open(SHOP);
  await app.find('module.service["catalog"].aws_lambda_alias.live');
  await expect(part(app, "It depends on").getByRole("button").first()).toHaveAccessibleName(
    /service\["catalog"\][^×]*$/,
  );
  await app.find('aws_dynamodb_table.this["carts"]');
  await expect(app.selected).toHaveText('aws_dynamodb_table.this["carts"]');
  await expect(part(app, "What depends on it")).toContainText("only by block");
  await expect(part(app, "What depends on it")).not.toContainText(/catalog|×4/);
  await app.page.setViewportSize({ width: 1440, height: 2400 });
  await app.lens("Deferred reads").click();
  await expect(app.list).toContainText("Already read. Its block depends on");
  await expect(app.list).not.toContainText(/downstream of.{0,60}carts/);
  await app.lens("Unknowns").click();
  await expect(app.explanation).toContainText(/An unknown value starts here\. Its .* 4 resources/);
});

test("a count in the header is what its filter shows, at any width", async ({ app, page }) => {
  const banner = page.getByRole("banner");
  await page.setViewportSize({ width: 1100, height: 1400 });
  await app.open("features/import/plan.tfplan");
  await expect(banner).toContainText("Plan: 5 to import");
  await banner.getByRole("button", { name: "5 import" }).click();
  await expect(app.headline).toHaveText(/^5 (of \d+ )?changes/);
  await page.setViewportSize(PHONE);
  await expect(banner.getByRole("button", { name: "5 import" })).toBeInViewport();
  await expect(banner.getByText(/^Plan:/)).toBeInViewport();
});

test("on a phone, Back leads to the list and then to the start page, which keeps the review", async ({ app, page }) => {
  await page.setViewportSize(PHONE);
  await app.open(ONE_TAG);
  await app.list.getByRole("button", { name: "update aws_vpc.main" }).click();
  await expect(app.list).toBeHidden();
  await page.goBack();
  await expect(app.list).toBeVisible();
  await page.goBack();
  await app.button("Return to it").click();
  await pane(app, "Graph").click();
  await app.card(/^aws_vpc\.main/).click();
  await expect(app.selected).toHaveText("aws_vpc.main");
  await page.getByRole("button", { name: "start page" }).click();
  await expect(app.button("Choose files")).toBeVisible();
  await app.expectAccessible();
});

test("after a reload, the masked review can be restored or forgotten", async ({ visit }) => {
  const app = await visit(HOSTED);
  const kept = () => app.page.evaluate(() => sessionStorage.getItem("whyplan:last-review"));
  await app.open(ONE_TAG);
  await app.card(/^aws_vpc\.main/).click();
  await expect.poll(kept).toContain("packed");
  await app.page.reload();
  await app.button("Restore it").click();
  await expect(app.selected).toHaveText("aws_vpc.main");
  expect(app.page.url()).toBe(HOSTED);
  await expect.poll(kept).toContain("packed");
  await app.page.reload();
  await app.button("Forget it").click();
  expect(await kept()).toBe("null");
});

test("a cause's title selects it, and names wrap between words", async ({ app, page }) => {
  await page.setViewportSize({ width: 1100, height: 2000 });
  await app.open(ONE_TAG);
  await app.list.getByRole("button", { name: /^tags\.cost_centre/ }).click();
  await expect(app.selected).toHaveText("tags.cost_centre on aws_vpc.main");
  await expect(app.list.getByRole("button", { name: "update aws_vpc.main" })).toBeVisible();

  await app.open(SHOP);
  await app.find('aws_route_table_association.private["b"]');
  await expect(app.selected).toHaveText('aws_route_table_association.private["b"]');
  const brokenWords = await app.selected.evaluate((heading) => {
    const texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
      const range = new Range();
      range.selectNode(texts.currentNode);
      if (range.getClientRects().length > 1) broken.push(texts.currentNode.textContent);
    }
    return broken;
  });
  expect(brokenWords).toEqual([]);

  await app.lens("Apply order").click();
  const row = app.list.getByRole("button", { name: /aws_route_table_association.*\(old\)/ });
  await expect(row).toBeVisible();
  const cut = await row
    .locator("code, code > span")
    .evaluateAll((all) =>
      all.filter((one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 1),
    );
  expect(cut).toEqual([]);
});

test("the what-if takes pasted flags, and its refusal goes away", async ({ app, page }) => {
  await app.open(ONE_TAG);
  await app.lens("Targeting").click();
  const address = page.getByLabel("Address", { exact: true });
  await address.fill("nonsense");
  await address.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await app.list.getByRole("button", { name: /^Target / }).click();
  await expect(page.getByRole("alert")).toBeHidden();
  await address.fill("terraform plan -target=aws_vpc.main -target='module.zones.aws_subnet.private[0]'");
  await address.press("Enter");
  await expect(app.button("Remove aws_vpc.main")).toBeVisible();
  await expect(app.button("Remove module.zones.aws_subnet.private[0]")).toBeVisible();
});

test("a link carries folded and opened modules, a selected cause or no selection", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.open(SHOP);
  await app.lens("Everything").click();
  await app.card(/^module\.network, /).dispatchEvent("click");
  await expect(app.card("module.network.aws_vpc.this")).toBeAttached();
  await app.page.keyboard.press("Escape");
  const reader = await visit(await app.link());
  await expect(reader.selected).toHaveText("Pick a cause or a resource");
  await expect(reader.card("module.network.aws_vpc.this")).toBeAttached();

  await app.lens("Causes").click();
  await app.card(/^Cause: local\.tables/).click();
  await expect((await visit(await app.link())).selected).toContainText("local.tables.carts.hash_key");
});

test("an exported Targeting picture keeps its colours", async ({ app }) => {
  await app.open("aws/target-api-deployment/plan.tfplan");
  await app.lens("Targeting").click();
  const colours = [];
  for (const tone of ["asked", "pulled"]) {
    const card = app.graph.locator(`[data-tone=${tone}]`).first();
    colours.push(await card.evaluate((element) => getComputedStyle(element).getPropertyValue("--tone")));
  }
  await app.share("Picture");
  const svg = readFileSync(await app.downloaded("Download SVG"), "utf8");
  for (const colour of colours) expect(svg).toContain(`fill="${colour}"`);
});
