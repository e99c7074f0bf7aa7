import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { fixturePath } from "../fixtures/load.ts";
import { type App, expect, HOSTED, jsonFile, ONE_TAG, SHOP, STATE, test } from "./app.ts";

const THOUSAND = { name: "1k.tfplan", bytes: readFileSync(fixturePath("../bench/plans/1k.tfplan")) };
const PHONE = { width: 390, height: 800 };

const part = (app: App, title: string) => app.explanation.getByRole("heading", { name: title }).locator("..");
const pane = (app: App, name: string) =>
  app.page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name });

test("every pane, the pager and the keys follow a filter", async ({ app, page }) => {
  await app.open(THOUSAND);
  await expect(app.list).toContainText("15 replacements");
  await page
    .getByRole("combobox", { name: /^Find/ })
    .fill('module.cell["cell-02"].module.ledger["green"].terraform_data.service');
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

test("Back, Forward and filters keep the selected row in view", async ({ app, page }) => {
  const row = app.list.locator("[aria-current=true]").last();
  await app.open(THOUSAND);
  await app.lens("Everything").click();
  await app.find('module.cell["cell-02"].module.search["green"].terraform_data.service[1]');
  await expect(row).toHaveText(/cell-02.*service\[1\]/);
  await app.lens("Apply order").click();
  await expect(app.headline).toContainText("waves");
  await page.goBack();
  await expect(row).toBeInViewport();
  await page.getByRole("combobox", { name: /^Find/ }).fill("cell-02");
  await page.getByRole("option", { name: /^Show only/ }).click();
  for (const [go, headline] of [
    [() => {}, /^\d+ of/],
    [() => page.goBack(), /^1,002/],
    [() => page.goForward(), /^\d+ of/],
  ] as const) {
    await go();
    await expect(app.headline).toHaveText(headline);
    await expect(row).toBeInViewport();
  }
});

test("a search finds causes and addresses without keys, draws what is unchanged, and a row opens", async ({
  app,
  page,
}) => {
  await app.open(SHOP);
  await app.find("tables.carts.hash_key");
  await expect(app.selected).toHaveText("local.tables.carts.hash_key");
  await app.explanation
    .getByRole("button", { name: /aws_iam_role_policy\.grants ×2/ })
    .locator("..")
    .getByRole("button", { name: /^2 instances/ })
    .click();
  await app.explanation
    .getByRole("button", { name: /checkout.*grants$/ })
    .first()
    .click();
  await expect(app.selected).toHaveText("aws_iam_role_policy.grants");
  await app.find("module.service.aws_lambda_alias.live");
  await expect(app.selected).toHaveText("aws_lambda_alias.live");
  await page.getByRole("combobox", { name: /^Find/ }).fill("module.network.aws_eip.nat");
  await page.getByRole("option", { name: "Show only this match" }).click();
  await expect(app.card("aws_eip.nat, unchanged")).toBeVisible();
});

test("a diff decodes base64 and gzip, and opens long values side by side", async ({ app }) => {
  const script = (port: number) => `#!/bin/sh\n${"echo waiting\n".repeat(20)}serve --port ${port}\n`;
  const values = (port: number) => ({
    user_data: gzipSync(script(port)).toString("base64"),
    note: `${"long ".repeat(60)}end`,
  });
  const change = { actions: ["update"], before: values(80), after: values(8080) };
  const resource = { address: "aws_instance.web", mode: "managed", type: "aws_instance", name: "web", change };
  await app.open(
    jsonFile({ format_version: "1.2", terraform_version: "1.9.0", planned_values: {}, resource_changes: [resource] }),
  );
  await expect(app.explanation).toContainText(/serve --port 80.*serve --port 8080.*Decoded from base64 and gzip/s);
  await app.button("Side by side: user_data").click();
  const [before, after] = await Promise.all(
    ["80", "8080"].map((port) => app.dialog.getByText(`serve --port ${port}`, { exact: true }).boundingBox()),
  );
  expect([after.y - before.y, after.x > before.x]).toEqual([0, true]);
  await expect(app.dialog.getByText("#!/bin/sh")).toHaveCount(2);
  await app.expectAccessible();
  await app.button("Close").click();
  await app.button("1 unchanged").click();
  await app.button("Open: note").click();
  await expect(app.dialog).toContainText("long end");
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
  await app.card(/^module\.service ×4, /).click();
  await expect(app.card("aws_lambda_alias.live").first()).toBeAttached();
  await app.page.keyboard.press("Escape");
  const reader = await visit(await app.link());
  await expect(reader.selected).toHaveText("Pick a cause or a resource");
  await expect(reader.card("aws_lambda_alias.live").first()).toBeAttached();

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
