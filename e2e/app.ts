import { basename } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { fixtureFile } from "../fixtures/load.ts";

export const APP_URL = new URL("../dist/index.html", import.meta.url).href;
export const ONE_TAG = "aws/deferred-module-depends-on/plan.tfplan";
export const SHOP = "aws/shop-pr/plan.tfplan";
export const STATE = "other-inputs/state-v4.tfstate";

export interface Dropped {
  name: string;
  bytes: Uint8Array;
}

export class App {
  readonly list: Locator;
  readonly graph: Locator;
  readonly explanation: Locator;
  readonly headline: Locator;
  readonly selected: Locator;

  constructor(readonly page: Page) {
    this.list = page.getByRole("region", { name: "Summary" });
    this.graph = page.getByRole("region", { name: "Graph" });
    this.explanation = page.getByRole("region", { name: "Explanation" });
    this.headline = this.list.getByRole("heading", { level: 1 });
    this.selected = this.explanation.getByRole("heading", { level: 2 });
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
    await expect.poll(() => this.timesDrawn()).toBe(before + 1);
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
}

/** Every test also checks that the page made no request and threw no error. */
export const test = base.extend<{ app: App }>({
  app: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) faults.push(request.url());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(APP_URL);
    await expect(page.getByRole("button", { name: "Choose files" })).toBeVisible();
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
