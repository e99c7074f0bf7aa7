import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { fixtureFile, fixtureJson, fixturePath } from "../fixtures/load.ts";
import { expect, HOSTED, ONE_TAG, SHOP, test } from "./app.ts";

const CLI = fixturePath("../dist/node/whyplan.js");
const named = (name: string, fixture: string) => ({ ...fixtureFile(fixture), name });

/** The link that CI would post for the shop's pull request. */
function linkWithBase(cwd: string): string {
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false", "core.autocrlf=false"];
  const git = (...args: string[]) =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd, stdio: "pipe" });
  for (const side of ["before", "after"]) {
    cpSync(fixturePath(`aws/shop-pr/${side}`), cwd, { recursive: true });
    git("init");
    git("add", "--all");
    git("commit", `--message=${side}`);
  }
  git("remote", "add", "origin", "https://github.example.com/acme/infra.git");
  const args = ["link", fixturePath(SHOP), "--source", ".", "--base", "HEAD~", "--app-url", HOSTED];
  const env = { ...process.env, GITHUB_REPOSITORY: "", CI_PROJECT_URL: "" };
  return execFileSync(process.execPath, [CLI, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

test("a link made with --base ties causes to edits, and sets the drift apart", async ({ visit }, testInfo) => {
  const app = await visit(linkWithBase(testInfo.outputPath("repository")));
  await app.page.setViewportSize({ width: 1440, height: 2400 });
  await expect(app.list).toContainText("1 of 5 causes is not from this pull request");
  await expect(app.list.getByRole("link", { name: "main.tf:14" })).toHaveAttribute(
    "href",
    /^https:\/\/github\.example\.com\/acme\/infra\/blob\/\w+\/main\.tf#L14$/,
  );
  await expect(app.list).toContainText(/Not from this pull request\s*aws_sns_topic.order_events was changed outside/);
  await app.expectAccessible();
});

test("several plans give an overview, which a link keeps", async ({ visit }) => {
  const author = await visit(HOSTED);
  await author.open(
    named("dns", "features/no-changes/plan.tfplan"),
    named("staging", ONE_TAG),
    named("prod", ONE_TAG),
    { name: "billing", bytes: fixtureFile("aws/shop-pr/plan.json").bytes.slice(0, 9000) },
    named("shop", SHOP),
    named("mail", "features/no-changes/plan.tfplan"),
  );
  await author.share("Link");
  const app = await visit(await author.copied("Copy link"));
  const main = app.page.getByRole("main");
  await expect(main.getByRole("heading", { level: 1 })).toHaveText("6 stacks: 3 to review, 2 unchanged, 1 unreadable");
  await expect(main).toContainText(/billing.*cut off.*shop.*which deletes its data.*staging.*prod.*Unchanged:dnsmail/);
  await expect(main.getByRole("heading", { level: 3 })).toHaveText(["tags.cost_centre on aws_vpc.main"]);
  await app.expectAccessible();

  await app.button("prod").click();
  await expect(app.page.getByRole("banner")).toContainText("prod");
  await expect(app.list).toContainText("billing could not be read");
  await app.share("Link");
  await expect((await visit(await app.copied("Copy link"))).page.getByRole("banner")).toContainText("prod");
  await app.button("Close").click();
  await app.button("5 stacks").click();
  await app.button("dns").click();
  await expect(app.graph).toContainText("No resource changes");
});

test("a second plan shows what is new, different and gone, and keeps only the other ticks", async ({ app, page }) => {
  const next = fixtureJson("aws/shop-pr/plan.json");
  const change = (wanted: string) => next.resource_changes.find(({ address }) => address === wanted).change;
  const [fresh, gone] = [change("aws_kms_key.secrets"), change("aws_sns_topic_policy.order_events")];
  Object.assign(fresh, { actions: ["update"], after: { ...fresh.after, description: "Renamed" } });
  Object.assign(gone, { actions: ["no-op"], after: gone.before, after_unknown: {} });
  change('module.storage.aws_dynamodb_table.this["carts"]').after.hash_key = "basket_id";

  await page.setViewportSize({ width: 1440, height: 2400 });
  await app.open("aws/shop-pr/plan.json");
  for (const tick of await app.list.getByRole("checkbox").all()) await tick.check();
  await expect(app.progress).toHaveAccessibleName("21 of 21 reviewed");
  await app.open({ name: "next.json", bytes: Buffer.from(JSON.stringify(next)) });
  await expect(app.list).toContainText("Since the earlier plan: 1 new, 1 different, 1 gone and 19 as before.");
  await expect(app.list).toContainText("aws_sns_topic_policy.order_events, was update");
  await expect(app.progress).toHaveAccessibleName("19 of 21 reviewed");
  await expect(app.selected).toHaveText('aws_dynamodb_table.this["carts"]');
  await expect(app.explanation.getByRole("checkbox")).not.toBeChecked();
  await expect(app.tick("aws_kms_key.secrets")).not.toBeChecked();
  await app.expectAccessible();

  await app.open(ONE_TAG);
  await expect(app.headline).toHaveText("4 changes, 1 cause");
  await expect(app.list).not.toContainText("Since the earlier plan");
});
