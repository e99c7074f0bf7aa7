// Installs the packages, unless npm finds them all in place. No install script of theirs runs.
import { fail, npm, root, succeeds } from "./run.mjs";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(`Building whyplan needs Node 20.19 or later, and this is ${process.versions.node}.`);
}

// During `npm install -g` of a git URL, npm's own settings would otherwise make these commands global too.
const HERE = ["--global=false", "--prefix", root, "--include=dev", "--include=optional"];

if (!succeeds(...npm("ls", ...HERE), { stdio: "ignore" })) {
  console.error("Installing packages…");
  if (!succeeds(...npm("ci", "--ignore-scripts", "--no-audit", "--no-fund", ...HERE))) {
    fail("The packages could not be installed. Check the connection to your npm registry, and try again.");
  }
}
