import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { fail, root, succeeds } from "./run.mjs";

export const PLAYWRIGHT = join(root, "node_modules/@playwright/test/cli.js");

/** The headless shell comes first: the whole browser builds a window, with its toolbar, for every test. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const WHAT_TO_INSTALL = `The browser tests need Chromium. None on the PATH starts, and Playwright's could not be installed. Do one of these:
  - Install your system's package, such as chromium-headless-shell or chromium.
  - Run: npx playwright install --with-deps chromium
  - Set CHROMIUM_PATH to the program of a Chromium or Chrome that you have.`;

export function onPath(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** A download may lack the system's libraries, and Ubuntu's `chromium-browser` may be only a note to get the snap. */
function starts(path) {
  if (!path || !existsSync(path)) return false;
  return process.platform === "win32" || succeeds(path, ["--version"], { stdio: "ignore" });
}

function installed() {
  return [...NAMES.map(onPath), chromium.executablePath()].find(starts);
}

function downloaded() {
  console.error("No Chromium found. Downloading Playwright's…");
  succeeds(process.execPath, [PLAYWRIGHT, "install", "--no-shell", "chromium"]);
  return installed();
}

/** The path of a Chromium that starts. If there is none, Playwright downloads its own. */
export function chromiumPath() {
  return process.env.CHROMIUM_PATH || installed() || downloaded() || fail(WHAT_TO_INSTALL);
}
