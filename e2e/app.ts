import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { inflateRawSync } from "node:zlib";
import { type BrowserContext, test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";
import { fixtureFile } from "../fixtures/load.ts";

export const APP_URL = new URL("../dist/index.html", import.meta.url).href;
/** Where the tests pretend that a team hosts the app. The browser is offline, and is handed the file. */
export const HOSTED = "https://whyplan.test/tools/whyplan/";
export const ONE_TAG = "aws/deferred-module-depends-on/plan.tfplan";
export const SHOP = "aws/shop-pr/plan.tfplan";
export const STATE = "other-inputs/state-v4.tfstate";

export interface Dropped {
  name: string;
  bytes: Uint8Array;
}

export const jsonFile = (plan: unknown): Dropped => ({ name: "plan.json", bytes: Buffer.from(JSON.stringify(plan)) });

/** The review in a link, as JSON. */
export const unpacked = (link: string) =>
  inflateRawSync(Buffer.from(link.match(/review=([\w-]+)/)?.[1] ?? "", "base64url")).toString();

export class App {
  readonly list: Locator;
  readonly graph: Locator;
  readonly explanation: Locator;
  readonly headline: Locator;
  readonly selected: Locator;
  readonly dialog: Locator;
  readonly progress: Locator;

  constructor(readonly page: Page) {
    this.list = page.getByRole("region", { name: "Summary" });
    this.graph = page.getByRole("region", { name: "Graph" });
    this.explanation = page.getByRole("region", { name: "Explanation" });
    this.headline = this.list.getByRole("heading", { level: 1 });
    this.selected = this.explanation.getByRole("heading", { level: 2 });
    this.dialog = page.getByRole("dialog");
    this.progress = page.getByRole("banner").getByRole("button", { name: /\d reviewed/ });
  }

  /** Drops fixtures by name, or any bytes. */
  async drop(...files: (string | Dropped)[]) {
    const encoded = files
      .map((file) => (typeof file === "string" ? { ...fixtureFile(file), name: basename(file) } : file))
      .map(({ name, bytes }) => ({ name, base64: Buffer.from(bytes).toString("base64") }));
    const dataTransfer = await this.page.evaluateHandle((given) => {
      const transfer = new DataTransfer();
      for (const { name, base64 } of given) {
        transfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
      }
      return transfer;
    }, encoded);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  async open(...files: (string | Dropped)[]) {
    const before = await this.timesDrawn();
    await this.drop(...files);
    await this.expectDrawn(before + 1);
  }

  /** Reloads the start page first, so that only the browser's storage is left. */
  async reopen(...files: (string | Dropped)[]) {
    await this.page.reload();
    await this.button("Choose files").waitFor();
    await this.drop(...files);
    await this.button("Share").waitFor();
    if (files.length === 1) await this.expectDrawn(1);
  }

  async link() {
    await this.share("Link");
    const link = await this.copied("Copy link");
    await this.button("Close").click();
    return link;
  }

  async paste(text: string) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  timesDrawn() {
    return this.page.evaluate(() => performance.getEntriesByName("whyplan:drawn").length);
  }

  async expectDrawn(times: number) {
    await expect.poll(() => this.timesDrawn(), { intervals: [50] }).toBe(times);
  }

  card(name: string | RegExp) {
    return this.graph.getByRole("button", { name });
  }

  lens(name: string) {
    return this.page.getByRole("navigation", { name: "Lenses" }).getByRole("button", { name });
  }

  async find(text: string) {
    await this.page.keyboard.press("Control+k");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  tick(name: string) {
    return this.list.getByRole("checkbox", { name: `Reviewed: ${name}` }).first();
  }

  /** On the selected resource. */
  async note(text: string) {
    await this.button("Add a note").click();
    await this.page.getByRole("textbox", { name: "Note" }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  async share(tab: "Link" | "Page" | "Picture") {
    if (!(await this.dialog.isVisible())) await this.button("Share").click();
    await this.button(tab).click();
  }

  async copied(button: string) {
    await this.button(button).click();
    await expect(this.button("Copied")).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The path of the saved file. */
  async downloaded(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    const path = test.info().outputPath(`${++downloads}-${download.suggestedFilename()}`);
    await download.saveAs(path);
    return path;
  }

  async expectAccessible() {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(`${axe.source};undefined`);
    // Every rule still runs. Describing each element that passes would take longer than the rules do.
    const violations = await this.page.evaluate(
      async () => (await window.axe.run({ preload: false, resultTypes: ["violations"] })).violations,
    );
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ).toEqual([]);
  }
}

let downloads = 0;

async function prepare(context: BrowserContext, faults: string[]) {
  context.on("request", (request) => {
    if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) faults.push(request.url());
  });
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await context.setOffline(true);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await context.route(HOSTED, (route) =>
    route.fulfill({ contentType: "text/html", body: readFileSync(new URL(APP_URL)) }),
  );
}

interface Fixtures {
  /** The start page, from file://. */
  app: App;
  /** Opens a URL in a browser that shares nothing with any other. */
  visit(url: string): Promise<App>;
}

/** Every test also checks that no page made a request or threw an error. */
export const test = base.extend<Fixtures>({
  app: async ({ page, context }, use) => {
    const faults: string[] = [];
    await prepare(context, faults);
    await page.goto(APP_URL);
    await expect(page.getByRole("button", { name: "Choose files" })).toBeVisible();
    await use(new App(page));
    expect(faults).toEqual([]);
  },
  visit: async ({ browser }, use) => {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async (url) => {
      const context = await browser.newContext();
      contexts.push(context);
      await prepare(context, faults);
      const page = await context.newPage();
      await page.goto(url);
      await expect(page.locator("#app > *").first()).toBeAttached();
      return new App(page);
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

export { expect };
