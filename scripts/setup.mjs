// Installs the packages in package-lock.json, unless they are there already. No install script of theirs runs.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, npm, root, succeeds } from "./run.mjs";

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));

/** Optional packages are the binaries of each platform, so only this platform's are looked for. */
function isInstalled([folder, { version, optional, os, cpu, libc }]) {
  if (existsSync(join(root, folder, "package.json"))) return readJson(folder, "package.json").version === version;
  const forThisMachine = os?.includes(process.platform) && cpu?.includes(process.arch);
  return optional && !(forThisMachine && !libc && !/gnu|musl/.test(folder));
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(`Building whyplan needs Node 20.19 or later, and this is ${process.versions.node}.`);
}

const packages = Object.entries(readJson("package-lock.json").packages).filter(([folder]) => folder !== "");
if (!packages.every(isInstalled)) {
  console.error("Installing packages…");
  // During `npm install -g` of a git URL, npm's own settings would otherwise make this install global too.
  const here = ["--global=false", "--prefix", root, "--include=dev", "--include=optional"];
  if (!succeeds(...npm("ci", "--ignore-scripts", "--no-audit", "--no-fund", ...here))) {
    fail("The packages could not be installed. Check the connection to your npm registry, and try again.");
  }
}
