import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

const SOURCE = join(import.meta.dirname, "src");

/** A mock takes effect only in a process that has not loaded the real module yet. */
const MOCKING = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.ts") && readFileSync(join(SOURCE, path), "utf8").includes("vi.mock("))
  .map((path) => `src/${path.replaceAll("\\", "/")}`);

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Vitest would leave one core idle.
    maxWorkers: "100%",
    // Optimising less and collecting garbage less often takes a fifth off the tests that analyse many plans.
    execArgv: ["--no-turbo-inlining", "--min-semi-space-size=32", "--max-semi-space-size=64"],
    unstubEnvs: true,
    restoreMocks: true,
    projects: [
      // Loading whyplan takes longer than most files' tests, so the files share their processes.
      { extends: true, test: { name: "shared", include: ["src/**/*.test.ts"], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: "alone", include: MOCKING } },
    ],
  },
});
