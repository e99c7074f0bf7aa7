import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./scripts/chromium.mjs";

// The tests open the built dist/index.html from file://, so run `npm run build` first.
export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  // A test spends part of its time waiting, so one more than there are cores keeps them all busy.
  workers: Math.min(availableParallelism() + 1, 6),
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1440, height: 860 },
    launchOptions: { executablePath: chromiumPath() },
  },
});
