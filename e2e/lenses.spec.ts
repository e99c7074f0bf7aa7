import { fixtureFile } from "../fixtures/load.ts";
import { openFiles } from "../src/open/index.ts";
import { linkTo } from "../src/share/link.ts";
import { APP_URL, expect, ONE_TAG, SHOP, test } from "./app.ts";

test("Deferred reads names what holds each read up, and what that costs", async ({ app, page }) => {
  await page.getByRole("button", { name: "Why is this read during apply?" }).click();
  await expect(app.headline).toHaveText("5 reads wait for apply");
  await expect(app.list).toContainText("The depends_on of module.waits names terraform_data.bucket (which is updated)");
  await expect(app.list).toContainText('Last time, outputs.id was "123"');
  await expect(app.card(/null_resource\.role, replace, due to the wait/)).toBeVisible();
  await app.list.getByRole("button", { name: "read data.null_data_source.direct" }).click();
  await expect(app.selected).toHaveText("data.null_data_source.direct");
});

test("an unknown in a diff leads to where it comes from", async ({ app, page }) => {
  await app.open(ONE_TAG);
  await app.find("aws_subnet.private");
  await app.explanation.getByRole("button", { name: "(known after apply)" }).first().click();
  await expect(app.selected).toHaveText("data.aws_availability_zones.open");
  await expect(app.lens("Unknowns")).toHaveAttribute("aria-pressed", "true");
  await expect(app.card(/aws_subnet\.private, 2 replace, forced by an unknown/)).toBeVisible();
  await app.list.getByRole("button", { name: "How it spreads" }).first().click();
  await expect(app.list).toContainText("for availability_zone, which forces replacement");
  await expect(app.explanation).toContainText("An unknown value starts here");

  await page.goBack();
  await app.explanation.getByRole("button", { name: "values that the provider sets" }).click();
  await app.explanation.getByRole("button", { name: "(known after apply)", expanded: false }).first().click();
  await expect(app.explanation).toContainText("It starts here: the provider sets it when it creates the new object.");
});

test("Targeting sorts a targeted plan into asked for, pulled in and left out", async ({ app, page }) => {
  await page.getByRole("button", { name: "What did -target pull in?" }).click();
  await expect(app.headline).toHaveText("3 resources left out");
  await expect(app.list).toContainText(
    "Needed by aws_api_gateway_deployment.current → aws_api_gateway_integration.list",
  );
  for (const role of ["Asked for", "Pulled in", "Left out", "Left out, reads a change"])
    await expect(app.card(new RegExp(`^${role}$`))).toBeVisible();
  await app.card("aws_iam_role.fn").click();
  await expect(app.explanation).toContainText(/Pulled in: needed by .*current → .*list → aws_lambda_function.quotes/);
});

test("Targeting says that the targets of plan JSON are a guess", async ({ app }) => {
  await app.open("aws/target-api-deployment/plan.json");
  await app.lens("Targeting").click();
  await expect(app.list).toContainText("The targets are inferred");
});

test("a what-if answers at once, gives its command, and goes back", async ({ app, page }) => {
  await app.open(ONE_TAG);
  await app.lens("Targeting").click();
  await expect(app.headline).toHaveText("Not targeted");
  const address = page.getByLabel("Address", { exact: true });
  await address.fill("aws_subnet");
  await address.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not an address");

  await address.fill("module.zones.aws_subnet.private[0]");
  await address.press("Enter");
  await expect(app.headline).toHaveText("Would include 2 of 4 changes");
  await expect(app.list).toContainText("-target='module.zones.aws_subnet.private[0]'");
  await page.getByRole("button", { name: "PowerShell" }).click();
  await expect(app.list).toContainText("'-target=module.zones.aws_subnet.private[0]'");

  await page.getByRole("button", { name: "-exclude", exact: true }).click();
  await expect(app.list).toContainText("tofu plan");
  await page.getByLabel("-destroy").check();
  await expect(app.headline).toContainText("Would destroy");
  await page.goBack();
  await expect(app.headline).toHaveText("Would include 3 of 4 changes");
});

test("the targets for one cause say what they drag in", async ({ app, page }) => {
  await app.open(SHOP);
  await app.lens("Targeting").click();
  await page.getByLabel("Apply just one cause").selectOption({ label: "private_subnets.b on module.network" });
  await expect(app.list).toContainText("These targets apply all changes of that cause, and also include 1 replacement");
});

test("on a phone, a change is targeted from its explanation, and a pending move is added", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.open(SHOP);
  for (const lens of ["Causes", "Everything"]) await expect(app.lens(lens)).toBeInViewport({ ratio: 1 });
  await app.lens("Targeting").click();
  await app.list.getByRole("button", { name: 'replace module.network.aws_subnet.private["b"]' }).click();
  await app.explanation.getByRole("button", { name: 'Target aws_subnet.private["b"]' }).click();
  await expect(app.explanation).toContainText("Asked for");
  await page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name: "Summary" }).click();
  await expect(app.list).toContainText("The plan would be refused");
  await page.getByRole("button", { name: "Target the pending moves too" }).click();
  await expect(app.list).toContainText("-target=aws_sns_topic.on_call");
  await expect(app.list).not.toContainText("The plan would be refused");
});

test("a link restores a what-if", async ({ app, page }) => {
  const { review } = await openFiles([fixtureFile("aws/deferred-module-depends-on/plan.json")]);
  await page.goto(
    linkTo(APP_URL, review, new URLSearchParams("lens=targeting&target=aws_vpc.main&target=aws_vpc.mian")),
  );
  await expect(app.headline).toHaveText("Would include 1 of 4 changes");
  await expect(app.list).toContainText("aws_vpc.mian matches nothing. Did you mean aws_vpc.main?");
});

test("Apply order draws a replacement as two steps, and says what is inherited", async ({ app, page }) => {
  await page.getByRole("button", { name: "What is destroyed first?" }).click();
  await expect(app.headline).toHaveText("7 steps in 6 waves");
  await expect(app.list).toContainText("Destroyed in wave 1, back in wave 3.");
  await expect(app.list).toContainText("It inherits create_before_destroy from terraform_data.server");
  const created = await app.card("terraform_data.network, create, new").boundingBox();
  const destroyed = await app.card("terraform_data.network, delete, old").boundingBox();
  expect(created.y).toBeLessThan(destroyed.y);
  await app.card("terraform_data.server").click();
  await expect(app.explanation).toContainText("It is updated in wave 4, after creating terraform_data.subnet");
  await app.list.getByRole("button", { name: "What each step waits for" }).click();
  await expect(app.list).toContainText("creating terraform_data.network waits for destroying terraform_data.sibling");
});

for (const [question, finding] of [
  ["Why does one tag replace my subnets?", /deferred reads force 3 replacements/],
  ["Why does it take two applies?", /latest_version/],
  ["Why did my role lose its policies?", /aws_iam_role_policy/],
  ["Why is my lookup out of date?", /data\.aws_ecr/],
  ["What did -target break?", /Targeting leaves 2 resources behind/],
  ["Why did apply skip a change?", /skip/],
]) {
  test(`the example "${question}" opens on its finding`, async ({ app, page }) => {
    await page.getByRole("button", { name: question }).click();
    await app.list
      .getByRole("button", { name: /^(danger|warning): / })
      .first()
      .click();
    await expect(app.list).toContainText(finding);
  });
}

test("a pasted command keeps its destroy, and names the options that it loses", async ({ app, page }) => {
  await app.open(ONE_TAG);
  await app.lens("Targeting").click();
  const address = page.getByLabel("Address", { exact: true });
  await address.fill("terraform destroy -target=aws_vpc.main -var-file=prod.tfvars");
  await address.press("Enter");
  await expect(app.headline).toContainText("Would destroy");
  await expect(page.getByRole("region", { name: "What if" })).toContainText(/leave out -var-file=prod.*plan -destroy/);
});

test("a lens with nothing to show says so", async ({ app }) => {
  await app.open("features/no-changes/plan.tfplan");
  for (const [lens, sentence] of [
    ["Deferred reads", "No data source waits for apply"],
    ["Unknowns", "No resource's argument takes a value that is unknown until apply."],
    ["Targeting", "This plan was made without -target or -exclude."],
    ["Apply order", "Apply creates, updates and destroys nothing."],
  ]) {
    await app.lens(lens).click();
    await expect(app.list).toContainText(sentence);
  }
});
