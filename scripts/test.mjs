// Runs every check. Lint and the build each keep one core busy, so they run side by side.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { npm, root } from "./run.mjs";

async function passes(script) {
  const [code] = await once(spawn(...npm("run", script), { cwd: root, stdio: "inherit" }), "exit");
  if (code !== 0) process.on("exit", () => console.error(`This failed: npm run ${script}`));
  return code === 0;
}

const early = await Promise.all([passes("lint"), passes("build").then((isBuilt) => isBuilt && passes("test:unit"))]);
process.exitCode = early.every(Boolean) && (await passes("test:browser")) ? 0 : 1;
