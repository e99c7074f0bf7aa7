import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { fail, root, succeeds } from "./run.mjs";

export const PLAYWRIGHT = join(root, "node_modules/@playwright/test/cli.js");

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const INSTALLERS = {
  "apt-get": [["update"], ["install", "-y", "--no-install-recommends", "chromium"]],
  dnf: [["install", "-y", "chromium"]],
  apk: [["add", "chromium"]],
  pacman: [["-S", "--noconfirm", "chromium"]],
};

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

function packaged() {
  const manager = Object.keys(INSTALLERS).find(onPath);
  if (!manager) return undefined;
  console.error(`That gave no Chromium that starts. Installing the system's with ${manager}…`);
  const [program, ...prefix] = process.getuid?.() === 0 ? [manager] : ["sudo", manager];
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (const args of INSTALLERS[manager]) succeeds(program, [...prefix, ...args], { env });
  return installed();
}

/** The path of a Chromium that starts, installed first if there is none. */
export function chromiumPath() {
  const path = process.env.CHROMIUM_PATH || installed() || downloaded() || packaged();
  return path ?? fail("Chromium could not be installed. Install it, or Chrome, and set CHROMIUM_PATH to the program.");
}
