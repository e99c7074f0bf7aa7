import { App, expect, HOSTED, ONE_TAG, SHOP, test } from "./app.ts";

test("opening a finding selects what it is about, and gives its fix and chain", async ({ app }) => {
  await app.open(SHOP);
  await expect(app.selected).toHaveText('aws_dynamodb_table.this["carts"]');
  await app.list.getByRole("button", { name: "Apply undoes a change" }).click();
  await expect(app.selected).toHaveText("aws_sns_topic.order_events");

  const finding = app.list.getByRole("article").filter({ hasText: "deletes its data" });
  await app.list.getByRole("button", { name: "deletes its data" }).press("Enter");
  await expect(finding.getByRole("button", { name: "deletes its data" })).toBeFocused();
  await expect(finding.getByRole("button", { name: "What to do" })).toHaveAttribute("aria-expanded", "true");
  await finding.getByRole("button", { name: "Accept it" }).click();
  await finding.getByRole("button", { name: "Copy" }).click();
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toMatch(/stateful-destroy/);
  await finding.getByRole("button", { name: "How it happens" }).click();
  await expect(finding).toContainText("main.tf:14");
});

test("ticks and notes survive a reload, and copy out as Markdown", async ({ app, page }) => {
  await app.open(ONE_TAG);
  await app.tick("tags.cost_centre").check();
  await expect(app.progress).toHaveAccessibleName("7 of 7 reviewed");
  await app.card(/^aws_vpc\.main/).click();
  await expect(app.selected).toHaveText("aws_vpc.main");
  await page.keyboard.press("x");
  await app.note("Is 2400 right?");
  await app.button("Add a note to this cause").click();
  await page.keyboard.type("Drop depends_on");
  await app.button("Save").click();

  await app.reopen(ONE_TAG);
  await expect(app.progress).toHaveAccessibleName("6 of 7 reviewed, 2 notes");
  await expect(app.tick("tags.cost_centre")).toBeChecked({ indeterminate: true });
  await app.progress.click();
  const markdown = (await app.copied("Copy as Markdown")).replaceAll("\r", "");
  expect(markdown).toContain("6 of 7 reviewed");
  expect(markdown).toContain("- [ ] `aws_vpc.main` (update)\n  > Is 2400 right?");
  expect(markdown).toMatch(/- \[x\] `module\.zones\.aws_subnet\.private\[0\]`/);
});

test("a colleague's link merges, and an old link does not restore a tick", async ({ visit }) => {
  const [mine, theirs] = [await visit(HOSTED), await visit(HOSTED)];
  await theirs.open(ONE_TAG);
  await theirs.tick("aws_vpc.main").check();
  await theirs.note("Theirs");
  const link = await theirs.link();

  await mine.open(ONE_TAG);
  await mine.note("Mine");
  await mine.page.goto(link);
  await expect(mine.progress).toHaveAccessibleName("1 of 7 reviewed, 2 notes");
  await expect(mine.explanation).toContainText(/Theirs.*Mine/);
  await expect(mine.list).not.toContainText("Since the earlier plan");

  await mine.tick("aws_vpc.main").uncheck();
  await mine.page.reload();
  await mine.button("Restore it").waitFor();
  await mine.page.goto(link);
  await expect(mine.progress).toHaveAccessibleName("0 of 7 reviewed, 2 notes");
});

test("two tabs on one plan keep each other's ticks", async ({ visit }) => {
  const first = await visit(HOSTED);
  const second = new App(await first.page.context().newPage());
  await second.page.goto(HOSTED);
  await second.button("Choose files").waitFor();
  for (const app of [first, second]) await app.open(ONE_TAG);
  await first.tick("aws_vpc.main").check();
  await expect(second.progress).toHaveAccessibleName("1 of 7 reviewed");
  await second.note("From the other tab");
  await expect(first.progress).toHaveAccessibleName("1 of 7 reviewed, 1 note");
});

const BROKEN_STORAGE = {
  full: () => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        for (let count = 0; ; count++) localStorage.setItem(`${size} ${count}`, "x".repeat(size));
      } catch {}
    }
  },
  "turned off": () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage ${state}, the app says so and loses nothing on screen`, async ({ visit }) => {
    const app = await visit(HOSTED);
    await app.page.evaluate(breakStorage);
    await app.open(ONE_TAG);
    await app.tick("aws_vpc.main").check();
    await app.note("Keep me");
    await expect(app.page.getByRole("region", { name: "Storage" })).toContainText(`storage is ${state}`);
    for (const plan of [SHOP, ONE_TAG]) {
      await app.button("whyplan: go to the start page").click();
      await app.open(plan);
    }
    await expect(app.progress).toHaveAccessibleName("1 of 7 reviewed, 1 note");
    const reader = await visit(await app.link());
    await expect(reader.progress).toHaveAccessibleName("1 of 7 reviewed, 1 note");
  });
}
