import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, ONE_TAG, SHOP, STATE, test } from "./app.ts";

async function expectNoViolations(page: Page) {
  // Legacy mode keeps axe inside this page, where it needs no second window.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test("the start page, a refusal and the overview of stacks", async ({ app, page }) => {
      await app.drop("other-inputs/plan-coloured.txt");
      await expect(page.getByRole("alert")).toBeVisible();
      await expectNoViolations(page);
      await app.open(ONE_TAG, STATE);
      await expectNoViolations(page);
    });

    test("every lens, the search and the keys", async ({ app, page }) => {
      await app.open(SHOP);
      for (const lens of await page.getByRole("navigation", { name: "Lenses" }).getByRole("button").all()) {
        const before = await app.list.innerText();
        const isOpen = (await lens.getAttribute("aria-pressed")) === "true";
        await lens.click();
        if (!isOpen) await expect.poll(() => app.list.innerText()).not.toBe(before);
        await expectNoViolations(page);
      }
      await page.getByRole("combobox").fill("aws");
      await expect(page.getByRole("listbox")).toBeVisible();
      await expectNoViolations(page);
      await page.getByRole("button", { name: "Keyboard shortcuts" }).click();
      await expectNoViolations(page);
    });

    test("a what-if, its refusal and a targeted plan", async ({ app, page }) => {
      await app.open(SHOP);
      await app.lens("Targeting").click();
      await page.getByLabel("Apply just one cause").selectOption({ index: 1 });
      await page.getByLabel("Address", { exact: true }).fill("nonsense");
      await page.keyboard.press("Enter");
      await expect(app.card("Asked for")).toBeVisible();
      await expectNoViolations(page);
      await app.open("aws/target-api-deployment/plan.tfplan");
      await app.lens("Targeting").click();
      await expect(app.card("Left out, reads a change")).toBeVisible();
      await expectNoViolations(page);
    });

    test("each pane at phone width", async ({ app, page }) => {
      await page.setViewportSize({ width: 390, height: 800 });
      await app.open(ONE_TAG);
      for (const pane of await page.getByRole("navigation", { name: "Panes" }).getByRole("button").all()) {
        await pane.click();
        await expectNoViolations(page);
      }
      await page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name: "Summary" }).click();
      await app.lens("Targeting").click();
      await expect(app.headline).toHaveText("Not targeted");
      await expectNoViolations(page);
    });
  });
}
