import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "@playwright/test";
import { fixtureFile, fixturePath } from "../fixtures/load.ts";
import { onPath } from "../scripts/chromium.mjs";
import { openFiles } from "../src/open/index.ts";
import { linkTo } from "../src/share/link.ts";
import { APP_URL, ONE_TAG, STATE } from "./app.ts";

// Playwright drives only its own patched builds, so these use WebDriver, and are skipped where a driver is missing.
const BROWSERS = [
  { name: "Firefox", programs: ["geckodriver"], options: { "moz:firefoxOptions": { args: ["-headless"] } } },
  { name: "WebKit", programs: ["xvfb-run", "-a", "WebKitWebDriver"], options: {} },
];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

async function opensFileAndLink(send: (command: string, body: object) => Promise<object>) {
  const go = (url: string) => send("url", { url });
  const text = (selector: string) =>
    send("execute/sync", {
      script: "return document.querySelector(arguments[0])?.textContent ?? ''",
      args: [selector],
    });
  const expectIn = (region: string, words: string) =>
    expect.poll(() => text(`[aria-label=${region}]`)).toContain(words);
  await go(APP_URL);
  await expect.poll(() => text("#app")).toContain("Choose files");
  const [input] = Object.values(await send("element", { using: "css selector", value: "input[type=file]" }));
  await send(`element/${input}/value`, { text: fixturePath(ONE_TAG) });
  await expectIn("Summary", "4 changes, 1 cause");
  await expectIn("Graph", "tags.cost_centre");
  await expectIn("Explanation", "forces replacement");

  await go("about:blank");
  await go(linkTo(APP_URL, (await openFiles([fixtureFile(STATE)])).review));
  await expectIn("Summary", "10 resources");
  await expectIn("Graph", "network");
}

for (const { name, programs, options } of BROWSERS) {
  test(`${name} opens a file and a link`, async () => {
    const [program, ...args] = programs;
    test.skip(!onPath(program) || !onPath(programs.at(-1)), `${programs.at(-1)} is not installed`);
    const port = await freePort();
    const driver = spawn(program, [...args, `--port=${port}`], { detached: true, stdio: "ignore" });
    const request = async (path: string, body?: object, method = "POST") => {
      const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
        method,
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      });
      const { value } = await response.json();
      if (!response.ok) throw new Error(value.message);
      return value;
    };
    try {
      await expect(() => request("status", undefined, "GET")).toPass();
      const { sessionId } = await request("session", { capabilities: { alwaysMatch: options } });
      await opensFileAndLink((command, body) => request(`session/${sessionId}/${command}`, body));
      await request(`session/${sessionId}`, undefined, "DELETE");
    } finally {
      process.kill(-driver.pid);
    }
  });
}
