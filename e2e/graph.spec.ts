import { readFileSync } from "node:fs";
import { inspectGraph } from "../bench/graph-faults.mjs";
import { savedPlan } from "../bench/large-plans.mjs";
import { type App, expect, HOSTED, jsonFile, ONE_TAG, SHOP, STATE, test, unpacked } from "./app.ts";

const TEN_THOUSAND = {
  name: "10k.tfplan",
  // A getter, so that only the test that opens the plan spends time on making it.
  get bytes() {
    return savedPlan("10k");
  },
};

test.use({ viewport: { width: 1280, height: 800 } });

const NO_FAULTS = { overlapping: 0, throughCards: 0, outOfSight: 0, illegible: 0, nameless: 0 };

async function inspected(app: App) {
  await app.graph.locator("[aria-busy=false]").waitFor({ state: "attached" });
  return inspectGraph(app.page);
}

async function expectWhole(app: App) {
  const { cards, faults } = await inspected(app);
  expect(faults).toEqual(NO_FAULTS);
  return cards;
}

test("a cause is one line until it is selected, and its edges can be traced and pressed", async ({ app, page }) => {
  await app.open(SHOP);
  const cause = app.card(/^Cause: private_subnets\.b/);
  const subnet = app.card('aws_subnet.private["b"]');
  await expect(cause.locator("text")).toHaveCount(1);
  await expect(subnet.locator("[data-kind=network]")).toBeVisible();
  expect((await cause.boundingBox()).x).toBeLessThan((await subnet.boundingBox()).x);

  await subnet.hover();
  await expect(app.card("aws_dynamodb_table")).toHaveCSS("opacity", "0.3");
  await expect(app.card("aws_lambda_alias")).toHaveCSS("opacity", "1");
  const [from, to] = await Promise.all(
    [subnet, app.card("aws_lambda_function")].map((one) => one.getAttribute("data-shape")),
  );
  const onEdge = await app.graph.locator(`[data-edge=${from}_${to}]`).evaluate((path: SVGPathElement) => {
    const { x, y } = path.getPointAtLength(10).matrixTransform(path.getScreenCTM());
    return { x, y };
  });
  await page.mouse.click(onEdge.x, onEdge.y);
  await expect(app.card("aws_route_table_association")).toHaveCSS("opacity", "0.3");
  await expect(page.getByRole("complementary")).toContainText(
    /subnet_ids.* takes .*aws_subnet\.private\["b"\]\.id.*main\.tf:\d+.*var\.network/s,
  );
  await app.expectAccessible();

  await cause.click();
  await expect(cause.locator("text")).toContainText(["main.tf:34", '"10.40.11.0/24"', '"10.40.16.0/22"']);
  await expect(app.explanation).toContainText(
    /b = "10\.40\.16\.0\/22".*directly.*aws_subnet.*follows.*aws_lambda_alias/s,
  );
  await page.keyboard.press("x");
  await expect(app.progress).toHaveAccessibleName("9 of 21 reviewed");

  const onScreen = await app.graph
    .locator("[data-shape]")
    .evaluateAll((all) => all.map((one) => one.getAttribute("transform")));
  await app.share("Picture");
  const svg = readFileSync(await app.downloaded("Download SVG"), "utf8");
  for (const place of onScreen) expect(svg).toContain(`transform="${place}"`);
  expect(svg + (await app.copied("Copy Mermaid"))).not.toContain("10.40.16.0");
});

test("every picture opens whole and legible, with edges that can be followed", async ({ app }) => {
  for (const plan of [STATE, SHOP, TEN_THOUSAND]) {
    await app.reopen(plan);
    const causes = Number((await app.headline.innerText()).match(/(\d+) cause/)?.[1] ?? 0);
    await expect(app.card(/^Cause: /)).toHaveCount(causes);
    for (const lens of await app.lens("").all()) {
      await lens.click();
      await expectWhole(app);
    }
  }
});

test("zoom changes the detail, a map shows where the view is, and a focus narrows it", async ({ app, page }) => {
  const minimap = page.getByRole("img", { name: "Minimap" });
  await app.open("aws/shop-create/plan.tfplan");
  await expect(app.card(/^Cause: /)).toHaveCount(0);
  const far = await expectWhole(app);
  await expect(minimap).toBeHidden();

  const storage = app.card(/^module\.storage, 11 create/);
  await storage.hover();
  await page.mouse.wheel(0, -200);
  await expect(app.card("module.storage.aws_dynamodb_table.this")).toBeInViewport();
  expect((await inspected(app)).faults).toMatchObject({ ...NO_FAULTS, outOfSight: expect.any(Number) });
  await minimap.click({ position: { x: 2, y: 2 } });
  await expect(app.card("module.storage.aws_dynamodb_table.this")).not.toBeInViewport();
  await app.button("Fit").click();
  expect(await expectWhole(app)).toBe(far);

  const network = app.card(/^module\.network(,|$)/);
  const before = await network.boundingBox();
  await network.click();
  await expect(network).toHaveAttribute("aria-expanded", "true");
  expect(Math.abs((await network.boundingBox()).x - before.x)).toBeLessThan(12);
  await app.card("module.network.aws_eip.nat").click();
  await page.getByLabel("Focus on the selection").selectOption("1 hop");
  await expect(app.graph).toContainText("97 resources out of focus");
  expect(await expectWhole(app)).toBe(2);
});

test("the graph tells the story of the other panes", async ({ app, page }) => {
  await app.open(SHOP);
  await page.getByRole("banner").getByRole("button", { name: "14 update" }).click();
  await expect(app.card(/aws_subnet\.private\["b"\], replace, filtered out/)).toBeVisible();
  await app.button("Show all").click();

  await app.lens("Targeting").click();
  await expect(app.card(/danger$/).first()).toBeVisible();
  await page.getByLabel("Address", { exact: true }).fill("aws_sns_topic.on_call");
  await page.keyboard.press("Enter");
  await expect(app.card("Asked for")).toBeVisible();
  await expect(app.card(/danger$/)).toHaveCount(0);

  await app.reopen("aws/shop-create/plan.tfplan");
  await app.find("module.network.aws_eip.nat");
  await expect(app.explanation).toContainText(/would change anyway.*aws_nat_gateway/s);
  await expect(app.explanation).not.toContainText("Nothing else changes");

  await app.reopen("applied/first.tfplan", "applied/apply.jsonl");
  for (const mark of ["migration, replace, failed", "service, replace, is gone", "dns, update, never started"])
    await expect(app.card(mark)).toBeVisible();
});

test("on a phone the dangerous cause is in view, and on its side the explanation can be read", async ({
  app,
  page,
}) => {
  const pane = (name: string) => page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name });
  await page.setViewportSize({ width: 360, height: 640 });
  await app.open(SHOP);
  await expect(app.list.getByRole("button", { name: /^danger: .*carts/ })).toBeInViewport({ ratio: 1 });
  await pane("Graph").click();
  await expectWhole(app);
  const [canvas, legend] = await Promise.all(
    [app.graph.locator("svg").first(), page.getByLabel("Legend")].map((one) => one.boundingBox()),
  );
  expect(legend.y).toBeGreaterThanOrEqual(canvas.y + canvas.height);
  await page.setViewportSize({ width: 640, height: 360 });
  await pane("Explanation").click();
  expect((await app.explanation.boundingBox()).height).toBeGreaterThan(240);
  await app.explanation.getByRole("checkbox").check();
  await app.expectAccessible();
});

test("a finding takes one line under its cause, and an arrow into a stacked card picks its instance", async ({
  app,
}) => {
  await app.open(SHOP);
  const finding = app.list.getByRole("button", { name: /^danger: .*carts/ });
  const [cause, line] = [
    await app.list.getByRole("button", { name: /^local\.tables/ }).boundingBox(),
    await finding.boundingBox(),
  ];
  expect(line.height).toBeLessThan(30);
  expect(line.y - cause.y).toBeGreaterThan(0);
  expect(line.y - cause.y).toBeLessThan(130);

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

test("the link of a cause in a comment opens the review on that cause", async ({ visit }) => {
  const app = await visit(HOSTED);
  await app.open(SHOP);
  const link = await app.link();
  const { id } = JSON.parse(unpacked(link)).stacks[0].causes.find(({ detail }) => detail.name.endsWith("catalog.zip"));
  const reader = await visit(`${link.replace(/&.*/, "")}&why=${id}`);
  await expect(reader.explanation.getByRole("heading").first()).toContainText("catalog.zip");
});

test("a task definition whose lists are only in another order leads with its new image", async ({ app }) => {
  const environment = ["A", "B"].map((name) => ({ name, value: "1" }));
  const [before, after] = [
    [{ name: "api", image: "api:1", environment }],
    [{ name: "api", image: "api:2", environment: environment.toReversed() }],
  ].map((containers) => ({ container_definitions: JSON.stringify(containers) }));
  const task = { address: "aws_ecs_task_definition.t", mode: "managed", type: "aws_ecs_task_definition", name: "t" };
  const change = { actions: ["delete", "create"], before, after, replace_paths: [["container_definitions"]] };
  const resources = [{ ...task, expressions: { container_definitions: {} } }];
  await app.open(
    jsonFile({
      format_version: "1.2",
      resource_changes: [{ ...task, change }],
      configuration: { root_module: { resources } },
    }),
  );
  await expect(app.headline).toContainText("1 cause");
  await expect(app.list).toContainText("api:2");
});
