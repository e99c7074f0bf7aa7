import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { fixtureFile, fixtureJson, fixturePath } from "../fixtures/load.ts";
import { type App, expect, HOSTED, jsonFile, ONE_TAG, SHOP, test, unpacked } from "./app.ts";

const ONE_TAG_JSON = "aws/deferred-module-depends-on/plan.json";
const ACCOUNT = "123456789012";

const changeIn = (plan, wanted: string) => plan.resource_changes.find(({ address }) => address === wanted).change;

async function tickAll(app: App) {
  await app.page.setViewportSize({ width: 1440, height: 3000 });
  await expect(async () => {
    for (const tick of await app.list.getByRole("checkbox").all()) await tick.check();
    await expect(app.progress).toHaveAccessibleName(/^(\d+) of \1 /, { timeout: 500 });
  }).toPass();
}

async function addReply(app: App, link: string) {
  await app.drop({ name: "link.txt", bytes: Buffer.from(link) });
  await app.page.getByRole("region", { name: "Reply" }).getByRole("button", { name: "Dismiss" }).click();
}

test("ticks outlast a partial reply, the same plan twice, and its source", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.open("aws/shop-pr/plan.json");
  await tickAll(app);
  await app.share("Link");
  await app.dialog.getByLabel("Extent").selectOption({ index: 1 });
  const colleague = await visit(await app.link());
  await colleague.note("Looks fine");
  await addReply(app, await colleague.link());
  await expect(app.list).not.toContainText("This review leaves out some of the changes");

  const sources = readdirSync(fixturePath("aws/shop-pr/after")).filter((name) => name.endsWith(".tf"));
  const json = ["aws/shop-pr/plan.json"];
  for (const files of [json, json, sources.map((name) => `aws/shop-pr/after/${name}`), [SHOP]]) {
    await app.open(...files);
    await expect(app.progress).toHaveAccessibleName("21 of 21 reviewed, 1 note");
    await expect(app.list).not.toContainText("Since the earlier plan");
    await expect(app.page.getByRole("region", { name: "Earlier marks" })).toBeHidden();
  }
});

test("an edit and a removal outlast a reload of the link and an old reply", async ({ visit }) => {
  const author = await visit(HOSTED);
  await author.open(ONE_TAG);
  await author.progress.click();
  await author.page.getByLabel("Your name").fill("Author");
  await author.button("Close").click();
  for (const text of ["First thought", "Second thought"]) await author.note(text);
  await expect(author.explanation).toContainText(/First thoughtAuthor · \w+ \d+, \d{4}/);
  const link = await author.link();

  const app = await visit(link);
  await app.button("Remove the note").last().click();
  await app.button("Edit the note").click();
  await app.page.getByRole("textbox", { name: "Note" }).fill("Better idea");
  await app.page.keyboard.press("Enter");
  await app.page.reload();
  await expect(app.explanation).toContainText("Better ideaAuthor · edited");
  await addReply(author, await app.link());
  await addReply(author, link);
  for (const { explanation } of [app, author]) {
    await expect(explanation).toContainText("Better idea");
    await expect(explanation).not.toContainText("thought");
  }
});

test("a note on a resource that is gone is listed", async ({ app }) => {
  await app.open(ONE_TAG_JSON);
  await app.find("aws_vpc.main");
  await expect(app.selected).toHaveText("aws_vpc.main");
  await app.note("Keep me");
  await app.open(
    jsonFile(
      JSON.parse(
        JSON.stringify(fixtureJson(ONE_TAG_JSON))
          .replaceAll("aws_vpc.main", "aws_vpc.core")
          .replaceAll('"name":"main"', '"name":"core"'),
      ),
    ),
  );
  await app.button("Show the list").click();
  await expect(app.dialog).toContainText(/aws_vpc.main is not in this plan.Keep me/);
});

test("a changed deferred document and a changed output are news", async ({ app }) => {
  const plan = fixtureJson("aws/shop-pr/plan.json");
  plan.output_changes.owner = { actions: ["update"], before: "a", after: "b" };
  await app.open(jsonFile(plan));
  await tickAll(app);
  changeIn(plan, "data.aws_iam_policy_document.order_events").after.statement[0].actions = ["sns:*"];
  plan.output_changes.owner.after = "c";
  await app.open(jsonFile(plan));
  await expect(app.list).toContainText("2 different and 19 as before. The change to output owner is different.");
  await expect(app.progress).toHaveAccessibleName("19 of 21 reviewed");
  await expect(app.tick("aws_sns_topic_policy.order_events")).not.toBeChecked();
});

test("a tick on a changed secret holds for that secret only, also after a reload", async ({ visit }) => {
  const app = await visit(HOSTED);
  const withSecret = (secret: string) => {
    const plan = fixtureJson(ONE_TAG_JSON);
    Object.assign(changeIn(plan, "aws_vpc.main"), { after_sensitive: { tags: { cost_centre: true } } });
    changeIn(plan, "aws_vpc.main").after.tags.cost_centre = changeIn(plan, "aws_vpc.main").after.tags_all.cost_centre =
      secret;
    return jsonFile(plan);
  };
  await app.open(withSecret("swordfish-on-tuesdays"));
  await tickAll(app);
  expect(unpacked(await app.link())).not.toContain("secretPrint");
  await app.reopen(withSecret("haddock-on-fridays"));
  await expect(app.progress).toHaveAccessibleName("6 of 7 reviewed");
  await app.open(withSecret("swordfish-on-tuesdays"));
  await expect(app.progress).toHaveAccessibleName("7 of 7 reviewed");
});

test("dev and prod are ticked separately, together or one after the other", async ({ app }) => {
  const dev = { ...fixtureFile(ONE_TAG_JSON), name: "dev" };
  const prod = {
    name: "prod",
    bytes: Buffer.from(Buffer.from(dev.bytes).toString().replaceAll(ACCOUNT, "210987654321")),
  };
  await app.open(dev);
  await tickAll(app);
  await app.open(prod);
  await expect(app.progress).toHaveAccessibleName("0 of 7 reviewed");
  await expect(app.button("2 stacks")).toBeVisible();
  await app.reopen(dev, prod);
  await expect(app.progress).toHaveAccessibleName("7 of 14 reviewed");

  await app.reopen({ ...prod, name: "east" }, { ...prod, name: "west" });
  await app.button("east").click();
  await tickAll(app);
  await app.page.goBack();
  await expect(app.progress).toHaveAccessibleName("7 of 14 reviewed");
});

test("Share remembers its extent, and a long note stays whole", async ({ visit }) => {
  const app = await visit(HOSTED);
  const long = `${"word ".repeat(600)}end`;
  await app.open(SHOP);
  await app.note(long);
  await app.share("Link");
  await app.dialog.getByLabel("Extent").selectOption({ index: 1 });
  await app.button("Close").click();
  await app.progress.click();
  expect(await app.copied("Copy as Markdown")).toContain(long);
  await app.button("Close").click();
  await app.find("aws_sns_topic.on_call");
  await app.share("Link");
  await expect(app.dialog.getByLabel("Extent")).toHaveValue(/carts/);
  const link = unpacked(await app.link());
  expect([link.includes(long), link.includes("on_call")]).toEqual([true, false]);
});

test("a hidden value stays hidden after a reply and a reload, until it is let go", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.open(SHOP);
  await app.note(`Is ${ACCOUNT} right?`);
  const colleague = await visit(await app.link());
  await colleague.note(`Yes, ${ACCOUNT}`);
  await app.share("Link");
  await app.button("Hide particular values").click();
  await app.dialog.getByRole("searchbox").fill("account_id");
  await app.dialog.getByRole("button", { name: `Hide ${ACCOUNT}` }).click();
  const hidden = await app.link();
  expect(unpacked(hidden)).not.toContain(ACCOUNT);

  for (const reply of [hidden, await colleague.link()]) {
    await app.reopen({ name: "reply", bytes: Buffer.from(reply) });
    await expect(app.explanation).toContainText(`Is ${ACCOUNT} right?`);
    expect(unpacked(await app.link())).not.toContain(ACCOUNT);
  }
  await app.share("Link");
  await app.dialog.getByRole("button", { name: /^Stop hiding/ }).click();
  expect(unpacked(await app.link())).toContain(ACCOUNT);
});

test("an encrypted review is sent back encrypted, and no key is discarded", async ({ app, visit }) => {
  await app.open(ONE_TAG);
  await app.share("Page");
  await app.dialog.getByLabel("Encrypt").check();
  const first = await app.downloaded("Download page");
  await app.downloaded("Download page");
  await app.dialog.getByLabel("Encrypt").uncheck();
  await app.downloaded("Download page");
  await app.reopen(SHOP);
  await app.share("Page");
  const keys = app.dialog.getByText(/^#key=/);
  await expect(keys).toHaveCount(2);

  const reader = await visit(pathToFileURL(first).href + (await keys.last().innerText()));
  await reader.share("Link");
  await expect(reader.dialog).toContainText("set to stay encrypted");
  await reader.button("Send an encrypted page").click();
  expect(readFileSync(await reader.downloaded("Download page"), "utf8")).toContain('octet-stream">aes-gcm.');
});

test("what the first release stored is found again, from its link and from the plan", async ({ visit }) => {
  const read = (name: string) => readFileSync(fixturePath(`released/1/${name}`), "utf8");
  const app = await visit(HOSTED);
  const key = `whyplan:marks:${fixtureJson("released/1/expected.json").plan}`;
  await app.page.evaluate(([name, stored]) => localStorage.setItem(name, stored), [key, read("stored-notes.json")]);
  await app.open(SHOP);
  await expect(app.progress).toHaveAccessibleName(/^[1-9]\d* of 21 reviewed, 1 note/);
  await app.reopen({ name: "link.txt", bytes: Buffer.from(read("link.txt")) });
  await expect(app.progress).toHaveAccessibleName("9 of 21 reviewed, 1 note");
});
