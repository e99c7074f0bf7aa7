import { fixtureJson } from "../fixtures/load.ts";
import { expect, ONE_TAG, SHOP, STATE, test } from "./app.ts";

test("a plan opens on its most destructive change, explained back to the line", async ({ app }) => {
  await app.open(ONE_TAG);
  await expect(app.headline).toHaveText("4 changes, 1 cause");
  await expect(app.card(/^Cause: /)).toHaveAccessibleName(/main\.tf:3/);
  await expect(app.explanation).toContainText("replace");
  await expect(app.explanation.getByRole("listitem").first()).toContainText(/cost_centre.*main\.tf:\d+/s);
  await expect(app.explanation).toContainText("forces replacement");
  await expect(app.graph.getByText("depends_on")).toBeVisible();
});

test("list, graph and explanation share one selection, with Back and Forward", async ({ app, page }) => {
  await app.open(ONE_TAG);
  const subnets = app.card("aws_subnet.private");
  const place = await subnets.locator("[data-frame]").boundingBox();
  await app.list.getByRole("button", { name: "update aws_vpc.main" }).click();
  await expect(app.selected).toHaveText("aws_vpc.main");
  await expect(app.card(/^aws_vpc\.main/)).toHaveAttribute("aria-current", "true");
  await subnets.click();
  await expect(app.selected).toHaveText("aws_subnet.private[0]");
  await expect(app.list.getByRole("button", { name: /^replace.*aws_subnet/ })).toHaveAttribute("aria-current", "true");
  expect(await subnets.locator("[data-frame]").boundingBox()).toEqual(place);
  await page.getByRole("button", { name: "Back" }).click();
  await expect(app.selected).toHaveText("aws_vpc.main");
  await page.goForward();
  await expect(app.selected).toHaveText("aws_subnet.private[0]");
});

test("a folded row opens to its instances", async ({ app }) => {
  await app.open(ONE_TAG);
  await app.list.getByRole("button", { name: "2 instances of aws_subnet.private" }).click();
  await app.list.getByRole("button", { name: "private[1]", exact: true }).click();
  await expect(app.selected).toHaveText("aws_subnet.private[1]");
});

test("a module folds into a card with counts, and opens again", async ({ app }) => {
  await app.open(ONE_TAG);
  await app.card(/^module\.zones$/).click();
  await expect(app.card("aws_subnet.private")).toHaveCount(0);
  await app.card("module.zones, 3 replace, 3 read").click();
  await expect(app.card("aws_subnet.private")).toBeVisible();
});

test("search finds a value, and filters say that they narrow the answer", async ({ app, page }) => {
  await app.open(ONE_TAG);
  await app.find("2400");
  await expect(app.selected).toHaveText("aws_vpc.main");
  await page.getByRole("button", { name: "Filter", exact: true }).click();
  await page.getByRole("checkbox", { name: "replace" }).check();
  await page.keyboard.press("Escape");
  await expect(app.headline).toContainText("3 of 4 changes");
  await expect(app.card(/^aws_vpc\.main/)).toHaveAccessibleName(/filtered out/);
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(app.headline).toHaveText("4 changes, 1 cause");
});

test("one cause can be shown alone", async ({ app }) => {
  await app.open(SHOP);
  await app.list.getByRole("button", { name: "Show only this cause" }).first().click();
  await expect(app.headline).toHaveText(/^\d+ of \d+ changes/);
});

test("a state shows its dependencies and values", async ({ app }) => {
  await app.open(STATE);
  await expect(app.lens("Causes")).toHaveCount(0);
  await app.explanation.getByRole("button").first().click();
  await expect(app.explanation).toContainText("What depends on it");
  await expect(app.explanation).toContainText("Values");
});

test("the keyboard reaches everything", async ({ app, page }) => {
  await app.open(ONE_TAG);
  const first = await app.selected.innerText();
  await page.keyboard.press("j");
  await expect(app.selected).not.toHaveText(first);
  await page.keyboard.press("[");
  await expect(app.selected).toHaveText(first);
  await app.card(/^Cause: /).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(app.selected).toHaveText("aws_vpc.main");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Change lens");
  await page.keyboard.press("Escape");
  await expect(app.card(/^aws_vpc\.main/)).toBeFocused();
  await page.keyboard.press("7");
  await expect(app.lens("Everything")).toHaveAttribute("aria-pressed", "true");
});

test("awkward keys stay text", async ({ app, page }) => {
  await app.open("features/awkward-keys/plan.tfplan");
  for (const [typed, shown] of [
    ['item["<img', "<img src=x onerror=alert(1)>"],
    ["<b>bold", "</script><b>bold</b>"],
    ["right-to-left", "\\u202eright-to-left"],
    ['item["__proto__', "__proto__"],
  ]) {
    await app.find(typed);
    await expect(app.selected).toHaveText(`terraform_data.item["${shown}"]`);
  }
  await expect(page.locator("#app img, #app b")).toHaveCount(0);
});

test("a secret shows only when it is revealed", async ({ app, page }) => {
  const canaries: string[] = fixtureJson("features/secrets/truth.json").canaries;
  const shown = async () => {
    const html = await page.locator("#app").innerHTML();
    return canaries.filter((canary) => html.includes(canary));
  };
  await app.open("features/secrets/plan.tfplan");
  await app.find("local_sensitive_file");
  const reveal = app.explanation.getByRole("button", { name: "Reveal content", exact: true });
  await expect(reveal).toBeVisible();
  expect(await shown()).toEqual([]);
  await reveal.click();
  await expect(app.explanation).toContainText("CANARY-file-new");
  await app.explanation.getByRole("button", { name: "Hide content" }).click();
  expect(await shown()).toEqual([]);
});

test("at phone width, one pane shows at a time", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.open(ONE_TAG);
  await app.list.getByRole("button", { name: "update aws_vpc.main" }).click();
  await expect(app.selected).toHaveText("aws_vpc.main");
  await expect(app.list).toBeHidden();
  await page.getByRole("button", { name: "Graph" }).click();
  await expect(app.card(/^aws_vpc\.main/)).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
