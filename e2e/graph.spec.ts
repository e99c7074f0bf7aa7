import { savedPlan } from "../bench/large-plans.mjs";
import { type App, expect, ONE_TAG, SHOP, STATE, test } from "./app.ts";

const TEN_THOUSAND = {
  name: "10k.tfplan",
  // A getter, so that only the test that opens the plan spends time on making it.
  get bytes() {
    return savedPlan("10k");
  },
};

test.use({ viewport: { width: 1280, height: 800 } });

/** The names on cards that are cut off, or smaller than 12 px on screen. */
function illegible(app: App) {
  return app.graph.locator("[data-shape] .line-clamp-4").evaluateAll((all) =>
    all.flatMap((name: HTMLElement) => {
      const card = name.closest<HTMLElement>("[data-shape]");
      const [outer, inner] = [card.getBoundingClientRect(), name.getBoundingClientRect()];
      const size = (Number.parseFloat(getComputedStyle(name).fontSize) * outer.width) / card.offsetWidth;
      const isCut = name.scrollHeight > name.clientHeight + 1 || inner.top < outer.top || inner.bottom > outer.bottom;
      return size < 11.99 || isCut ? [name.textContent] : [];
    }),
  );
}

test("each cause is a card at the left, and selecting it shows its source and all that it does", async ({ app }) => {
  await app.open(SHOP);
  const cause = app.card(/^Cause: private_subnets\.b/);
  await expect(cause).toContainText(/main\.tf:34.*"10\.40\.11\.0\/24".*"10\.40\.16\.0\/22"/s);
  await expect(app.card(/^Cause: aws_sns_topic\.order_events/)).toContainText("Drift");
  expect((await cause.boundingBox()).x).toBeLessThan((await app.card('aws_subnet.private["b"]').boundingBox()).x);
  await cause.click();
  await expect(app.explanation).toContainText(
    /b = "10\.40\.16\.0\/22".*directly.*aws_subnet.*follows.*aws_lambda_alias/s,
  );
  await app.page.keyboard.press("x");
  await expect(app.progress).toHaveAccessibleName("9 of 21 reviewed");
  await app.expectAccessible();
  await app.share("Picture");
  expect(await app.copied("Copy Mermaid")).not.toContain("10.40.16.0");
});

for (const [name, plan] of Object.entries({ small: ONE_TAG, shop: SHOP, large: TEN_THOUSAND, state: STATE })) {
  test(`a ${name} review opens legibly, with every cause in sight`, async ({ app }) => {
    await app.open(plan);
    expect(await illegible(app)).toEqual([]);
    const causes = Number((await app.headline.innerText()).match(/(\d+) cause/)?.[1] ?? 0);
    await expect(app.card(/^Cause: /)).toHaveCount(causes);
    for (const card of await app.card(/^Cause: /).all()) await expect(card).toBeInViewport({ ratio: 1 });
    const titles = app.list.getByRole("button", { name: "List its changes" });
    await expect(titles).toHaveCount(causes);
    for (const title of await titles.all()) await expect(title).toBeInViewport();
  });
}

test("a finding takes one line, under the cause that raises it", async ({ app }) => {
  await app.open(SHOP);
  const finding = app.list.getByRole("button", { name: /^danger: .*carts/ });
  const [cause, line] = [
    await app.list.getByRole("button", { name: /^local\.tables/ }).boundingBox(),
    await finding.boundingBox(),
  ];
  expect(line.height).toBeLessThan(30);
  expect(line.y - cause.y).toBeGreaterThan(0);
  expect(line.y - cause.y).toBeLessThan(130);
});

test("following an arrow into a stacked card opens an instance that the arrow reaches", async ({ app }) => {
  await app.open(SHOP);
  await app.card('aws_subnet.private["b"]').click();
  await expect(app.card('aws_subnet.private["b"]')).toHaveAttribute("aria-current", "true");
  await app.card("aws_lambda_function.this").click();
  await expect(app.selected).toHaveText("aws_lambda_function.this");
  await expect(app.explanation.locator("[aria-live]").first()).toContainText(/checkout|shipping/);
});

test("the side panes can be resized and collapsed", async ({ app, page }) => {
  await app.open(ONE_TAG);
  const edge = page.getByRole("separator", { name: "Width of the summary" });
  await edge.hover();
  await page.mouse.down();
  await page.mouse.move(400, 400);
  await page.mouse.up();
  expect((await app.list.boundingBox()).width).toBe(400);
  await edge.press("ArrowLeft");
  expect((await app.list.boundingBox()).width).toBe(376);
  await app.button("Collapse the summary").click();
  await app.button("Collapse the explanation").click();
  await expect(app.list).toBeHidden();
  expect((await app.graph.boundingBox()).width).toBe(1280);
  await app.expectAccessible();
  await app.button("Show the explanation").click();
  await expect(app.explanation).toBeVisible();
});

test("no lens cuts a name off", async ({ app }) => {
  await app.open("aws/target-api-deployment/plan.tfplan");
  for (const lens of ["Targeting", "Apply order", "Everything"]) {
    const before = await app.graph.innerText();
    await app.lens(lens).click();
    await expect(app.graph).not.toHaveText(before, { useInnerText: true });
    expect(await illegible(app)).toEqual([]);
  }
});
