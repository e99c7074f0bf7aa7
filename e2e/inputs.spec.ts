import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { zipSync } from "fflate";
import { fixtureFile, fixtureFolder, fixturePath } from "../fixtures/load.ts";
import { App, expect, HOSTED, SHOP, test } from "./app.ts";

const named = (name: string, path: string) => ({ ...fixtureFile(path), name });
const folder = (name: string, path: string) =>
  fixtureFolder(path).map((file) => ({ ...file, name: `${name}/${file.name}` }));
const text = (name: string, content: string) => ({ name, bytes: Buffer.from(content) });
const textOf = (path: string) => Buffer.from(fixtureFile(path).bytes).toString();
const plan = (name: string) => named("plan.tfplan", `inputs/${name}.tfplan`);
const row = (app: App, title: string) => app.dialog.getByRole("listitem", { name: title }).filter({ visible: true });
const QUEUE = "terraform_data.queue";

async function noteOnQueue(app: App, note: string) {
  await app.find(QUEUE);
  await expect(app.selected).toHaveText(QUEUE);
  await app.note(note);
}

test("inputs come one at a time, keep the view, and can be removed", async ({ app, page }) => {
  await app.open(SHOP);
  const first = await app.selected.innerText();
  await app.find("aws_sns_topic.order_events");
  await expect(app.selected).toHaveText("aws_sns_topic.order_events");
  await app.open(...folder("one", "aws/shop-pr/before"));
  await app.open(...folder("two", "aws/shop-pr/after"));
  await expect(app.selected).toHaveText("aws_sns_topic.order_events");
  await expect(app.card(/^Cause: .*catalog\.zip.*proved/)).toBeAttached();
  await page.goBack();
  await expect(app.selected).toHaveText(first);

  await app.button("Inputs").click();
  await expect(row(app, "Earlier configuration")).toContainText("one/");
  await app.expectAccessible();
  await app.button("Remove one").click();
  await expect(row(app, "Earlier configuration")).toContainText("Proves which edited line");
  await app.dialog.getByLabel("Use two as").selectOption("earlier");
  await expect(row(app, "Earlier configuration")).toContainText("two/");
});

test("stacks open side by side, each with its own folders, and an archive brings its settings", async ({
  app,
  page,
}) => {
  const packed = [
    text(".whyplan.yml", "protect: [{ type: terraform_data }]"),
    ...folder("before", "inputs/promotion/before"),
  ];
  await app.drop({
    name: "ci.zip",
    bytes: zipSync(Object.fromEntries(packed.map(({ name, bytes }) => [name, bytes]))),
  });
  await app.button("Dismiss").click();
  await app.drop(...folder("repo", "inputs/promotion/after"));
  await expect(page.getByRole("alert")).toContainText("configuration");
  await app.open(plan("promotion/dev"));
  await app.open(plan("promotion/prod"));
  await expect(app.card(/^Cause: .*main\.tf:7, proved/)).toBeVisible();
  await expect(app.list).toContainText("protect");
  await app.open(named("terraform.tfstate", "inputs/series/state.json"));
  await app.button("Inputs").click();
  await app.dialog.getByRole("textbox", { name: "Name" }).fill("live state");
  await page.keyboard.press("Enter");
  await expect(app.dialog.locator("summary strong")).toHaveText(["dev", "prod", "live state"]);
});

test("a pasted diff and a dropped checkout each prove a cause", async ({ app }) => {
  const top = test.info().outputPath("infra");
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: top,
      stdio: "pipe",
    });
  for (const [side, start] of [
    ["before", ["init", "--initial-branch=main"]],
    ["after", ["switch", "--create", "topic"]],
  ] as const) {
    cpSync(fixturePath(`inputs/promotion/${side}`), top, { recursive: true });
    for (const args of [start, ["add", "."], ["commit", "--message=step"], ["gc"]]) git(...args);
  }
  const proved = app.card(/^Cause: .*main\.tf:7, proved/);
  await app.open(plan("promotion/prod"));
  await app.paste(`${git("diff", "main")}`.replace("image-v2", "image-v3"));
  await expect(app.page.getByRole("alert")).toContainText("envs/prod/main.tf");
  await app.paste(`${git("diff", "main")}`);
  await expect(proved).toBeVisible();
  await app.button("Inputs").click();
  await app.button("Remove pasted text").click();
  await expect(proved).toHaveCount(0);
  await app.dialog.getByLabel("Earlier configuration: add folder").setInputFiles(top);
  await expect(proved).toBeAttached();
  await app.dialog.getByLabel("Where it left").selectOption("topic");
  await expect(proved).toHaveCount(0);
});

test("a plan without changes takes inputs, and its source does not push out its settings", async ({ app }) => {
  await app.open("features/no-changes/plan.json", text(".whyplan.yml", "fail-on: danger"));
  await app.button("Inputs").click();
  await app.dialog.getByLabel("Source: add folder").setInputFiles(fixturePath("features/no-changes/after"));
  await expect(row(app, "Source")).toContainText("after/");
  await expect(row(app, "Settings").getByRole("button", { name: "Remove .whyplan.yml" })).toBeVisible();
});

test("the plan after a failed apply finishes it", async ({ app }) => {
  await app.open("applied/first.tfplan");
  await app.open("applied/apply.txt");
  await app.open("applied/next.tfplan");
  await expect(app.list).toContainText(/failed apply|apply.* failed/i);
  await expect(app.headline).not.toHaveText("Apply failed");
});

test("marks follow a plan from text to file, across tabs, and back to a reverted edit", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.paste(textOf("inputs/series/first.txt"));
  await app.tick("").check();
  await noteOnQueue(app, "On the first");
  const progress = await app.progress.getAttribute("aria-label");
  await app.open(plan("series/first"));
  await expect(app.progress).toHaveAccessibleName(progress);
  await expect(app.list).not.toContainText("Since the earlier plan");

  const tab = new App(await app.page.context().newPage());
  await tab.page.goto(HOSTED);
  await tab.open(plan("series/second"));
  await expect(tab.list).toContainText("1 different");
  await noteOnQueue(tab, "On the second");
  await app.reopen(plan("series/reverted"));
  await expect(app.list).toContainText("1 different");
  await app.find(QUEUE);
  await expect(app.explanation).toContainText(/On the first.*On the second/);
  await tab.open(text("link", await app.link()));
  await expect(tab.page.getByRole("region", { name: "Late reply" })).toBeHidden();
  await expect(tab.explanation.or(tab.list).first()).toContainText("14");
});

test("a reply adds only its marks, also when it is late and takes a tick back", async ({ visit }) => {
  const app = await visit(HOSTED);
  const image = (one: App) => one.tick("image").or(one.tick("terraform_data.server")).first();
  await app.open(plan("series/first"));
  await image(app).check();
  await app.find(QUEUE);
  await app.button("Add a note").click();
  await app.page.getByRole("textbox", { name: "Note" }).fill("Still typing");
  const colleague = await visit(await app.link());
  await expect(colleague.explanation).toContainText("Still typing");
  await colleague.button("Remove the note").click();
  await colleague.button("Undo").click();
  await colleague.note("Fine by me");
  await app.drop(text("reply", await colleague.link()));
  await expect(app.explanation).toContainText(/Still typing.*Fine by me/);
  await expect(app.button("Inputs")).toBeVisible();

  await app.open(plan("series/second"));
  await expect(image(app)).toBeChecked();
  await image(colleague).uncheck();
  await app.page.goto(await colleague.link());
  await expect(image(app)).not.toBeChecked();
  expect(app.page.url()).toBe(HOSTED);
  await app.button("Open the older plan").click();
  await expect(app.list).not.toContainText("Since the earlier plan");
});

test("a file that comes while another is still being read joins it", async ({ app, page }) => {
  const files = ["first", "second"].map((name, at) => ({
    name: `${name}.json`,
    text: textOf(["aws/shop-pr/plan.json", "aws/deferred-module-depends-on/plan.json"][at]),
  }));
  await page.evaluate((all) => {
    for (const { name, text } of all) {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([text], name));
      window.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }
  }, files);
  await app.button("Inputs").click();
  await expect(app.dialog).toContainText("first.json");
  await expect(app.dialog).toContainText("second.json");
});
