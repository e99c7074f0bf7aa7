import { expect, it } from "vitest";
import { whyplan } from "../../fixtures/cli.ts";
import { fixturePath } from "../../fixtures/load.ts";
import { textOf } from "../../fixtures/reading.ts";

it("lets a whole printed plan pass --fail-on, but not one that is cut off", () => {
  const text = textOf("features/moved/plan.txt");
  const statusOf = (input) => whyplan(["explain", "-", "--fail-on", "danger"], { input }).status;
  expect([text, text.slice(0, text.indexOf("Plan: "))].map(statusOf)).toEqual([0, 1]);
});

it("writes what apply did into the comment of its plan", () => {
  const comment = (...more) =>
    whyplan(["comment", fixturePath("applied/first.tfplan"), "--dry-run", "--key", "prod", ...more]).stdout;
  const [planned, applied] = [comment(), comment("--applied", fixturePath("applied/apply.jsonl"))];
  const marker = (body) => /<!-- whyplan key=\w+/.exec(body)[0];
  expect(marker(applied)).toBe(marker(planned));
  expect(applied).toMatch(/Apply failed.*Broken now.*Errors/s);
});
