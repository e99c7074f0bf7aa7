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
        await lens.click();
        await expectNoViolations(page);
      }
      await page.getByRole("combobox").fill("aws");
      await expect(page.getByRole("listbox")).toBeVisible();
      await expectNoViolations(page);
      await page.getByRole("button", { name: "Keyboard shortcuts" }).click();
      await expectNoViolations(page);
    });

    test("each pane at phone width", async ({ app, page }) => {
      await page.setViewportSize({ width: 390, height: 800 });
      await app.open(ONE_TAG);
      for (const pane of await page.getByRole("navigation", { name: "Panes" }).getByRole("button").all()) {
        await pane.click();
        await expectNoViolations(page);
      }
    });
  });
}
