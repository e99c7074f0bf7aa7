import { readdirSync, readFileSync } from "node:fs";
import { fixtureFile, fixturePath } from "../fixtures/load.ts";
import { type App, expect, HOSTED, ONE_TAG, SHOP, test, unpacked } from "./app.ts";

/** A fixture's folder as it is dropped, with `edit` applied to each file. */
function folder(path: string, name: string, edit = (text: string) => text) {
  return readdirSync(fixturePath(path), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".tf"))
    .map((file) => {
      const text = Buffer.from(fixtureFile(`${path}/${file}`).bytes).toString();
      return { name: `${name}/${file}`, bytes: Buffer.from(edit(text)) };
    });
}

const before = (edit?: (text: string) => string) => folder("aws/shop-pr/before", "before", edit);
const source = ({ page }: App) => page.getByRole("region", { name: "Source" });
const editor = ({ page }: App) => page.getByRole("textbox", { name: /^Source of/ });
const line = (app: App, text: string | RegExp) => editor(app).locator(".cm-line").filter({ hasText: text }).first();
const bar = ({ page }: App) => page.getByRole("region", { name: "Prediction" });
const marks = ({ page }: App, name: string) => page.evaluate((mark) => performance.getEntriesByName(mark).length, name);

const REAL = "Plan: 3 to add, 1 to change, 3 to destroy.";
const WITHOUT_WAIT = /Predicted plan: 0 to add, 1 to change, 0 to destroy/;

async function openExample(app: App) {
  await app.page.getByRole("button", { name: "What if I delete this line?" }).click();
  await expect(editor(app)).toBeFocused();
}

async function openSource(app: App, file: string) {
  await app.lens("Source").click();
  await expect(editor(app)).toBeVisible();
  await source(app).getByTitle(file).first().click();
}

/** Types a line in the place of the first one that has a text. */
async function retype(app: App, old: string | RegExp, text: string) {
  await line(app, old).click({ position: { x: 2, y: 8 } });
  await app.page.keyboard.press("End");
  await app.page.keyboard.press("Shift+Home");
  await app.page.keyboard.insertText(text);
}

test("deleting one depends_on line, by keyboard alone, makes three replacements go", async ({ app }) => {
  await openExample(app);
  await expect(line(app, "depends_on")).toContainText("Delete this line");
  await expect(app.card(/aws_subnet\.private.*replace/)).toBeVisible();
  const { y } = (await line(app, "vpc_id").boundingBox()) ?? {};
  await app.page.keyboard.press("Control+Shift+k");
  await expect(bar(app)).toContainText(WITHOUT_WAIT);
  await expect(bar(app)).toContainText(/Real plan: 3 to add, 1 to change, 3 to destroy.*\d gone/);
  await expect(app.headline).toHaveText("1 change, 1 cause");
  await expect(app.card(/replace/)).toHaveCount(0);
  await expect.poll(() => marks(app, "whyplan:predicted")).toBe(1);
  expect((await line(app, "vpc_id").boundingBox())?.y).toBe(y);
  await app.expectAccessible();
  await app.page.keyboard.press("Control+z");
  await expect(app.page.getByRole("banner")).toContainText(REAL);
  await expect(app.card(/aws_subnet\.private.*replace/)).toBeVisible();
});

test("ticks stay with the real plan, and edits survive a reload and leave as a patch", async ({ app }) => {
  await openExample(app);
  await app.tick("tags.cost_centre").check();
  await retype(app, "depends_on", "# no wait");
  await expect(bar(app)).toContainText(WITHOUT_WAIT);
  await expect(app.tick("tags.cost_centre")).not.toBeChecked();
  await app.button("Back to the real plan").click();
  await expect(app.tick("tags.cost_centre")).toBeChecked();
  await expect(line(app, "depends_on")).toBeVisible();
  await app.reopen(ONE_TAG);
  await expect(app.page.getByRole("banner")).toContainText(REAL);
  await app.button("Show the prediction").click();
  await expect(bar(app)).toContainText(WITHOUT_WAIT);
  await app.button("Patch…").click();
  await app.expectAccessible();
  const patch = await app.copied("Copy the patch");
  expect(patch).toContain(
    "--- a/main.tf\n+++ b/main.tf\n@@ -11,3 +11,3 @@\n \n-  depends_on = [aws_vpc.main]\n+  # no wait\n }",
  );
  expect(readFileSync(await app.downloaded("Save it"), "utf8")).toBe(patch);
  await app.button("Close").click();
  await app.button("Discard").click();
  await expect(app.page.getByRole("banner")).toContainText(REAL);
  await app.button("Undo").click();
  await expect(bar(app)).toContainText(WITHOUT_WAIT);
});

test("a syntax error is marked, and the last prediction stays", async ({ app }) => {
  await openExample(app);
  await app.page.keyboard.press("Control+Shift+k");
  await expect(bar(app)).toContainText(WITHOUT_WAIT);
  await retype(app, '"oak"', "name = = 1");
  await expect(bar(app)).toContainText("Syntax error at main.tf:8. This is the last prediction.");
  await expect(line(app, "name = = 1")).toContainText("Syntax error");
  await expect(bar(app)).toContainText(WITHOUT_WAIT);
  await app.expectAccessible();
  await retype(app, "name = = 1", 'name = "elm"');
  await expect(bar(app)).toContainText("Predicted plan: 1 to add, 1 to change, 1 to destroy");
  await expect(line(app, '"elm"')).toContainText("Causes 1 replace");
});

test("a fix and a replacement can be tried, and a shared prediction says what it is", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.open(ONE_TAG);
  await app.list.getByRole("button", { name: /deferred reads force/ }).click();
  await expect(app.selected).toHaveText(/aws_region/);
  await expect(app.list.getByRole("button", { name: "Try this fix" })).toBeInViewport();
  await app.list.getByRole("button", { name: "Try this fix" }).click();
  await expect(bar(app)).toContainText(WITHOUT_WAIT);
  await expect(source(app).getByRole("img", { name: "edited by you" }).first()).toBeVisible();
  const reader = await visit(await app.link());
  await expect(reader.page.getByRole("banner")).toContainText(WITHOUT_WAIT);
  await expect(reader.list).toContainText("This is a prediction");
  await expect(source(reader)).toContainText("Drop the plan to see the whole files");
  await expect(editor(reader)).toHaveCount(0);
  await app.find("aws_cloudwatch_log_group.flow");
  await app.button("What if it is replaced?").click();
  await expect(bar(app)).toContainText("Predicted plan: 1 to add, 1 to change, 1 to destroy");
});

test("source and graph lead to each other, and an expression shows its value", async ({ app }) => {
  await app.open(ONE_TAG);
  await app.explanation.getByRole("button", { name: "main.tf:3" }).first().click();
  await expect(editor(app)).toBeFocused();
  await expect(line(app, "cost_centre")).toContainText(/auses 3 replace, 1 update/);
  await app.card(/aws_subnet\.private/).click();
  await expect(editor(app)).toHaveAccessibleName("Source of modules/zones/main.tf");
  await line(app, "availability_zone =").getByText("names").hover();
  const card = source(app).getByRole("status");
  await expect(card).toContainText(
    /Old.*"us-east-1a".*New\(known after apply\).*aws_availability_zones\.open is read during apply/s,
  );
  await app.expectAccessible();
  await line(app, "cidrsubnet").getByText("cidr", { exact: true }).click();
  await expect(app.selected).toHaveText("aws_subnet.private[0]");
  await app.page.keyboard.press("Control+i");
  await expect(card).toContainText('Value"10.20.0.0/16"');
  await app.page.keyboard.press("Control+Enter");
  await expect(editor(app).locator(".cm-activeLine")).toContainText('variable "cidr"');
});

test("the diff shows what each line causes, in the app and in a link, and an edit can be undone", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.open(SHOP, ...before((text) => (text.includes("visitor_id") ? `locals {\n  spare = 1\n}\n${text}` : text)));
  await expect(app.card(/^Cause: .*hash_key/)).toContainText("main.tf:14, proved");
  await openSource(app, "main.tf, changed");
  await expect(editor(app).getByRole("deletion").filter({ hasText: "spare" })).toContainText(
    "Changes nothing: nothing uses it",
  );
  await expect(editor(app).getByRole("deletion").filter({ hasText: "carts" })).toContainText("visitor_id");
  await expect(line(app, /carts.*customer_id/)).toContainText("Causes 1 replace, 2 update");
  await app.expectAccessible();
  const reader = await visit((await app.link()).replace("lens=source", "lens=edits"));
  await expect(source(reader)).toContainText(/14.*visitor_id.*customer_id.*1 replace/);
  await expect(source(reader)).toContainText("Changes nothing: nothing uses it.");
  await reader.expectAccessible();
  await line(app, /carts.*customer_id/).click({ position: { x: 40, y: 8 } });
  await expect(app.selected).toContainText("hash_key");
  await expect(app.explanation.getByRole("insertion")).toContainText("customer_id");
  await app.button("Undo this edit").click();
  await expect(line(app, /carts.*hash_key/)).toContainText("visitor_id");
  await expect(bar(app)).toContainText("Predicted plan: 2 to add, 12 to change, 2 to destroy");
});

test("a likely cause shows its candidates, and adding the earlier configuration proves it", async ({ app }) => {
  await app.open(SHOP);
  await app
    .card(/^Cause: .*likely, 1 of/)
    .first()
    .click();
  await expect(app.explanation).toContainText(/The likeliest of \d+ candidates\. It could also start at:.*\.tf:\d+/);
  await app.page.keyboard.press("x");
  const progress = await app.progress.getAttribute("aria-label");
  await app.explanation.getByRole("button", { name: "Add the earlier configuration" }).click();
  await app.expectAccessible();
  await app.dialog.getByLabel("Earlier configuration: add folder").setInputFiles(fixturePath("aws/shop-pr/before"));
  await expect(app.dialog).toContainText("before/");
  await app.button("Close").click();
  await expect(app.card(/^Cause: .*proved/).first()).toBeVisible();
  await expect(app.progress).toHaveAccessibleName(progress);
});

const SECRET = "tangerine-Kettle-4417";
const [IN_PROVIDER, IN_COMMENT] = ["not-in-any-plan-93", "hunter2-again-77"];
const MAIN = `variable "db" {
  default   = "${SECRET}"
  sensitive = true
}
variable "size" {
  default = 3
}
# password = "${IN_COMMENT}"
provider "vault" {
  token = "${IN_PROVIDER}"
}
resource "terraform_data" "login" {
  input = var.db
}
resource "terraform_data" "disk" {
  triggers_replace = var.size
}
resource "acme_widget" "w" {
  colour = "red"
}
`;

/** A state, and the folder that it was applied from. */
function stateWithFolder() {
  const any = (value: string | number) => ({ value, type: typeof value });
  const resource = (type: string, name: string, attributes: object) => ({
    ...{ mode: "managed", type, name, provider: `provider["example.com/a/${type.split("_")[0]}"]` },
    instances: [{ schema_version: 0, attributes: { id: name, ...attributes } }],
  });
  const resources = [
    resource("terraform_data", "login", { input: any(SECRET), output: any(SECRET), triggers_replace: null }),
    resource("terraform_data", "disk", { input: null, output: null, triggers_replace: any(3) }),
    resource("acme_widget", "w", { colour: "red" }),
  ];
  const path = (name: string) => [{ type: "get_attr", value: name }];
  Object.assign(resources[0].instances[0], { sensitive_attributes: [path("input"), path("output")] });
  const state = { version: 4, terraform_version: "1.9.0", serial: 1, lineage: "x", outputs: {}, resources };
  return [
    { name: "app/terraform.tfstate", bytes: Buffer.from(JSON.stringify(state)) },
    { name: "app/main.tf", bytes: Buffer.from(MAIN) },
  ];
}

test("a state with its folder answers what a variable or a line would change, and says what is a guess", async ({
  app,
}) => {
  await app.open(...stateWithFolder());
  await openSource(app, "Variables");
  await retype(app, "# size", "size = 4");
  await expect(bar(app)).toContainText(/From the state.*Predicted plan: 1 to add, 0 to change, 1 to destroy/);
  await expect(app.card(/terraform_data\.disk, replace/)).toBeVisible();
  await source(app).getByTitle("main.tf").first().click();
  await editor(app).press("Control+End");
  await retype(app, "colour", 'colour = "blue"');
  await expect(bar(app)).toContainText("1 not sure");
  await app.card(/acme_widget\.w.*not sure/).click();
  await expect(app.explanation).toContainText(/This is a guess\..*(no facts|cannot tell)/);
  await app.expectAccessible();
  await app.button("Back to the state").click();
  await expect(app.page.getByRole("banner")).not.toContainText("plan:");
});

test("a secret stays masked until it is revealed, even once nothing marks it", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.open(...stateWithFolder());
  await openSource(app, "main.tf");
  await expect(editor(app).getByText("(sensitive)")).toHaveCount(3);
  await retype(app, "sensitive = true", "sensitive = false");
  await retype(app, "triggers_replace", "triggers_replace = var.db");
  await expect(app.card(/terraform_data\.disk, replace/)).toBeVisible();
  await line(app, "triggers_replace").getByText("db").hover();
  await expect(source(app).getByRole("status")).toContainText("(sensitive)");
  const everywhere = [
    await app.page.locator("#app").innerHTML(),
    await app.page.evaluate(() => JSON.stringify([sessionStorage, localStorage])),
    unpacked(await app.link()),
  ].join();
  for (const secret of [SECRET, IN_PROVIDER, IN_COMMENT]) expect(everywhere).not.toContain(secret);
  await editor(app).press("Control+Home");
  await line(app, "default").getByText("(sensitive)").click();
  await expect(line(app, "default")).toContainText(SECRET);
});

test("a phone shows the source read-only", async ({ app }) => {
  await app.page.setViewportSize({ width: 390, height: 760 });
  await app.page.getByRole("button", { name: "What if I delete this line?" }).click();
  await expect(editor(app)).toHaveAttribute("aria-readonly", "true");
  await source(app).getByRole("combobox", { name: "File" }).selectOption("modules/zones/main.tf");
  await expect(editor(app)).toContainText("aws_availability_zones");
  await app.expectAccessible();
});
