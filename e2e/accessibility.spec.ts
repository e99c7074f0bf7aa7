import { expect, ONE_TAG, SHOP, STATE, test } from "./app.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test("the start page, a refusal and the overview of stacks", async ({ app, page }) => {
      await app.drop("other-inputs/plan-stream.jsonl");
      await expect(page.getByRole("alert")).toBeVisible();
      await app.expectAccessible();
      await app.open(ONE_TAG, STATE);
      await app.expectAccessible();
    });

    test("every lens, the search and the keys", async ({ app, page }) => {
      await app.open(SHOP);
      for (const lens of await page.getByRole("navigation", { name: "Lenses" }).getByRole("button").all()) {
        const before = await app.list.innerText();
        const isOpen = (await lens.getAttribute("aria-pressed")) === "true";
        await lens.click();
        // The Source lens has the list of Causes.
        if ((await lens.innerText()).startsWith("Source")) await page.locator(".cm-plan span").first().waitFor();
        else if (!isOpen) await expect.poll(() => app.list.innerText()).not.toBe(before);
        await app.expectAccessible();
      }
      await page.getByRole("combobox", { name: /^Find/ }).fill("aws");
      await expect(page.getByRole("listbox")).toBeVisible();
      await app.expectAccessible();
      await page.getByRole("button", { name: "Keyboard shortcuts" }).click();
      await app.expectAccessible();
    });

    test("a what-if, its refusal and a targeted plan", async ({ app, page }) => {
      await app.open(SHOP);
      await app.lens("Targeting").click();
      await page.getByLabel("Apply just one cause").selectOption({ index: 1 });
      await page.getByLabel("Address", { exact: true }).fill("nonsense");
      await page.keyboard.press("Enter");
      await expect(app.card("Asked for")).toBeVisible();
      await app.expectAccessible();
      await app.open("aws/target-api-deployment/plan.tfplan");
      await app.lens("Targeting").click();
      await expect(app.card("Left out, reads a change")).toBeVisible();
      await app.expectAccessible();
    });

    test("each pane at phone width", async ({ app, page }) => {
      await page.setViewportSize({ width: 390, height: 800 });
      await app.open(ONE_TAG);
      for (const pane of await page.getByRole("navigation", { name: "Panes" }).getByRole("button").all()) {
        await pane.click();
        await app.expectAccessible();
      }
      await page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name: "Summary" }).click();
      await app.lens("Targeting").click();
      await expect(app.headline).toHaveText("Not targeted");
      await app.expectAccessible();
    });
  });
}
