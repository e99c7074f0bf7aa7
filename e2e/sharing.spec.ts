import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { fixtureJson } from "../fixtures/load.ts";
import { type App, expect, HOSTED, ONE_TAG, SHOP, test, unpacked } from "./app.ts";

const SUBNET = 'module.network.aws_subnet.private["b"]';
const NOTE = "Ask <b>network</b> first & wait";
const fileUrl = (path: string) => pathToFileURL(path).href;

/** Leaves no choice as it starts. */
async function review(app: App) {
  await app.open(SHOP);
  await app.tick("private_subnets.b").check();
  await app.find(SUBNET);
  await expect(app.selected).toHaveText('aws_subnet.private["b"]');
  await app.note(NOTE);
  await app.lens("Targeting").click();
  await app.page.getByLabel("Address", { exact: true }).fill(SUBNET);
  await app.page.keyboard.press("Enter");
  await app.page.getByRole("banner").getByRole("button", { name: "3 replace" }).click();
  await expectReviewed(app);
}

async function expectReviewed(app: App) {
  await expect(app.selected).toHaveText('aws_subnet.private["b"]');
  await expect(app.lens("Targeting")).toHaveAttribute("aria-pressed", "true");
  await expect(app.button("Remove the filter replace")).toBeVisible();
  await expect(app.list).toContainText(`-target='${SUBNET}'`);
  await expect(app.explanation).toContainText(NOTE);
  await expect(app.progress).toHaveAccessibleName("9 of 21 reviewed, 1 note");
}

test("a link from a sub-path opens on the same view, notes and ticks", async ({ visit }) => {
  const author = await visit(HOSTED);
  await review(author);
  await author.button("Share").click();
  const link = await author.copied("Copy link");
  expect(link.startsWith(`${HOSTED}#review=`)).toBe(true);
  expect(link.length).toBeLessThan(16_000);
  await expect(author.dialog).toContainText(`${link.length.toLocaleString("en")} characters. Too long for a Slack`);
  await expect(author.dialog).toContainText(/Masked[1-9]\d* sensitive values/);

  const reader = await visit(link);
  await expectReviewed(reader);
  await expect(reader.list).toContainText("This review leaves out the values that do not change.");
});

test("every lens reads from a link as from the plan", async ({ visit }) => {
  const author = await visit(HOSTED);
  await author.open(SHOP);
  await author.share("Link");
  const reader = await visit(await author.copied("Copy link"));
  await author.button("Close").click();
  const cards = (app: App) =>
    app.graph
      .locator("[data-shape] [aria-label], [data-shape][aria-label]")
      .evaluateAll((all) => all.map((one) => one.ariaLabel));
  // Only someone who has the plan can add the earlier configuration.
  const explanation = async (app: App) => (await app.explanation.innerText()).replace(/.*for proof.*\s*/gi, "");
  for (const lens of ["Deferred reads", "Unknowns", "Targeting", "Apply order", "Everything", "Causes"]) {
    const before = await author.graph.innerText();
    for (const app of [author, reader]) await app.lens(lens).click();
    await expect(author.graph).not.toHaveText(before, { useInnerText: true });
    await expect(async () => {
      expect(await cards(reader)).toEqual(await cards(author));
      expect(await reader.headline.innerText()).toBe(await author.headline.innerText());
      expect(await explanation(reader)).toBe(await explanation(author));
    }).toPass();
  }
  expect(await cards(reader)).not.toEqual([]);
});

test("a page opens offline on the same view, notes and ticks, and can be passed on", async ({ app, visit }) => {
  await review(app);
  await app.button("Share").click();
  const reader = await visit(fileUrl(await app.downloaded("Download page")));
  await expectReviewed(reader);
  await expect(reader.list).toContainText("This review leaves out the values that do not change.");

  await reader.share("Page");
  await reader.dialog.getByLabel("Ticks and notes").uncheck();
  const bytes = readFileSync(await reader.downloaded("Download page"));
  expect(bytes.toString().match(/<script id="review"/g)).toHaveLength(1);
  const third = await visit(HOSTED);
  await third.open({ name: "review.html", bytes });
  await expect(third.progress).toHaveAccessibleName("0 of 21 reviewed");
});

test("an encrypted page opens with its key, and with no other", async ({ app, visit }) => {
  await app.open(ONE_TAG);
  await app.share("Page");
  await app.dialog.getByLabel("Encrypt").check();
  const path = await app.downloaded("Download page");
  const key = await app.dialog.getByText(/^#key=/).innerText();
  expect(readFileSync(path, "utf8")).not.toContain(key.slice("#key=".length));
  await expect((await visit(fileUrl(path) + key)).headline).toHaveText("4 changes, 1 cause");

  const { page, headline } = await visit(fileUrl(path));
  await expect(page.getByRole("alert")).toContainText("encrypted");
  await page.getByLabel("Key").fill("A".repeat(43));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("wrong key");
  await page.getByLabel("Key").fill(key);
  await page.keyboard.press("Enter");
  await expect(headline).toHaveText("4 changes, 1 cause");
});

test("from a file the page comes first, and the team's URL is asked once", async ({ app, page }) => {
  await app.open(ONE_TAG);
  await app.button("Share").click();
  await expect(app.button("Page")).toHaveAttribute("aria-pressed", "true");
  await app.share("Link");
  await page.getByLabel("Your team's app URL").fill("our wiki");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not a web address");
  await page.getByLabel("Your team's app URL").fill(HOSTED);
  await page.keyboard.press("Enter");
  await expect(app.button("Copy link")).toBeEnabled();

  await page.reload();
  await app.button("Choose files").waitFor();
  await app.open(ONE_TAG);
  await app.share("Link");
  expect(await app.copied("Copy link")).toContain(`${HOSTED}#review=`);
});

test("the author hides one value, the source, or all values", async ({ visit }) => {
  const app = await visit(HOSTED);
  const shared = async () => unpacked(await app.copied("Copy link"));
  await app.open(SHOP);
  await app.share("Link");
  const whole = await shared();
  for (const text of ["10.40.16.0/22", "= each.value.id", "customer_id"]) expect(whole).toContain(text);

  await app.button("Hide particular values").click();
  await app.dialog.getByRole("searchbox").fill("10.40.16.0");
  await app.dialog.getByRole("button", { name: "Hide 10.40.16.0/22" }).click();
  expect(await shared()).not.toContain("10.40.16.0/22");
  await app.dialog.getByLabel("Source excerpts").uncheck();
  expect(await shared()).not.toContain("= each.value.id");
  await app.dialog.getByLabel(/^Values/).selectOption("none");
  const link = await app.copied("Copy link");
  expect(unpacked(link)).not.toContain("customer_id");

  const reader = await visit(link);
  await expect(reader.headline).toHaveText("17 changes, 5 causes");
  await expect(reader.list).toContainText(/This review leaves out .*all values/);
});

test("a link that is too long offers shorter ones, which say what they lack", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.open(SHOP);
  await app.page.getByRole("banner").getByRole("button", { name: "1 move" }).click();
  await app.share("Link");
  await app.dialog.getByLabel(/^Values/).selectOption("all");
  const offers = app.dialog.getByRole("group", { name: "Send something shorter" }).getByRole("button");
  await expect(offers).toHaveText(["One cause", "One resource's chain", "Structure without values", "A page"]);
  await app.button("One cause").click();
  const link = await app.copied("Copy link");
  expect(link.length).toBeLessThan(16_000);

  const reader = await visit(link);
  await expect(reader.headline).toHaveText("1 move, 1 cause");
  for (const lens of ["Causes", "Targeting", "Apply order"]) {
    await reader.lens(lens).click();
    await expect(reader.list).toContainText("This review leaves out some of the changes");
  }
});

test("a secret that was revealed on screen is in no link", async ({ visit }) => {
  const app = await visit(HOSTED);
  const plan = fixtureJson("aws/deferred-module-depends-on/plan.json");
  const { change } = plan.resource_changes.find(({ address }) => address === "aws_vpc.main");
  change.after.tags.cost_centre = "swordfish-on-tuesdays";
  change.after_sensitive = { tags: { cost_centre: true } };
  await app.open({ name: "plan.json", bytes: Buffer.from(JSON.stringify(plan)) });
  await app.card(/^aws_vpc\.main/).click();
  await app.explanation.getByRole("button", { name: "Reveal" }).first().click();
  await expect(app.explanation).toContainText("swordfish-on-tuesdays");
  await app.share("Link");
  expect(unpacked(await app.copied("Copy link"))).not.toContain("swordfish");
  await app.share("Page");
  expect(readFileSync(await app.downloaded("Download page"), "utf8")).not.toContain("swordfish");
});

test("the view exports as SVG, PNG, Mermaid and DOT", async ({ app, page }) => {
  await app.open(ONE_TAG);
  await page.getByRole("banner").getByRole("button", { name: "3 replace" }).click();
  await app.share("Picture");
  const svg = readFileSync(await app.downloaded("Download SVG"), "utf8");
  const png = readFileSync(await app.downloaded("Download PNG"));
  expect(png.subarray(1, 4).toString()).toBe("PNG");
  expect(png.readUInt32BE(16)).toBe(2 * Number(svg.match(/width="(\d+)"/)?.[1]));
  const mermaid = await app.copied("Copy Mermaid");
  const dot = await app.copied("Copy DOT");
  expect([mermaid.split("\n")[0], dot.split("\n")[0]]).toEqual(["flowchart LR", "digraph whyplan {"]);
  for (const text of [svg, mermaid, dot]) {
    expect(text).toContain("aws_subnet");
    expect(text).toContain("filtered");
    expect(text).not.toContain("aws_caller_identity");
  }
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the dialogs are accessible: ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.open(SHOP);
    await app.tick("private_subnets.b").check();
    await app.note(NOTE);
    await app.list.getByRole("button", { name: "deletes its data" }).click();
    await app.button("Add a note").click();
    await app.expectAccessible();
    await app.progress.click();
    await expect(app.dialog).toContainText(NOTE);
    await app.expectAccessible();
    await app.button("Close").click();

    await app.share("Page");
    await app.dialog.getByLabel("Encrypt").check();
    await app.downloaded("Download page");
    await app.expectAccessible();
    await app.share("Link");
    await app.expectAccessible();
    await app.button("Stop encrypting, and make a link").click();
    await page.getByLabel("Your team's app URL").fill(HOSTED);
    await app.expectAccessible();
    await page.keyboard.press("Enter");
    await app.dialog.getByLabel(/^Values/).selectOption("all");
    await app.button("Hide particular values").click();
    await app.dialog.getByRole("listitem").getByRole("button").first().click();
    await expect(app.button("Copy link")).toBeEnabled();
    await app.expectAccessible();
    await app.share("Picture");
    await expect(app.dialog.getByRole("img")).toBeVisible();
    await app.expectAccessible();
  });
}
