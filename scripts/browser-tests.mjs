// Runs Playwright with a Chromium that starts. Arguments are passed on.
import { chromiumPath, PLAYWRIGHT } from "./chromium.mjs";
import { succeeds } from "./run.mjs";

const env = { ...process.env, CHROMIUM_PATH: chromiumPath() };
const passed = succeeds(process.execPath, [PLAYWRIGHT, "test", ...process.argv.slice(2)], { env, stdio: "inherit" });
process.exitCode = passed ? 0 : 1;
