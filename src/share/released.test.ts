import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixtureFile, fixtureJson, fixturePath } from "../../fixtures/load.ts";
import { NO_MARKS } from "../model/marks.ts";
import { openFiles } from "../open/index.ts";
import { reviewText } from "../report/terminal/index.ts";
import { planIdOf } from "./plan-id.ts";
import { readStoredMarks, storedForm } from "./stored-marks.ts";

describe.each(readdirSync(fixturePath("released")))("what version %s wrote still opens", (version) => {
  const folder = `released/${version}`;
  const expected = fixtureJson(`${folder}/expected.json`);
  const shared = readdirSync(fixturePath(folder)).filter(
    (name) => !["expected.json", "stored-notes.json"].includes(name),
  );

  test.each(shared)("%s", async (name) => {
    const { review, view } = await openFiles([fixtureFile(`${folder}/${name}`)], { key: expected.key });
    const [stack] = review.stacks;
    expect(stack.summary).toEqual(expected.summary);
    expect(stack.instances.map(({ address }) => address)).toEqual(expected.addresses);
    expect([planIdOf(stack), review.detail.marks, `${view}`]).toEqual([expected.plan, expected.marks, expected.view]);
    expect(reviewText(review, { colour: false, width: 100 })).toMatch(/causes/);
  });

  test("stored notes", () => {
    const marks = readStoredMarks(readFileSync(fixturePath(`${folder}/stored-notes.json`), "utf8"));
    expect(marks).toEqual(expected.marks);
    expect(readStoredMarks(storedForm(marks, expected.plan))).toEqual(marks);
    expect(readStoredMarks(storedForm(marks, "another plan"))).toEqual(NO_MARKS);
  });
});

test("stored notes that cannot be read are refused, not taken for none", () => {
  expect(readStoredMarks(null)).toEqual(NO_MARKS);
  for (const stored of ["{", '{"version":99,"marks":{}}'])
    expect(() => readStoredMarks(stored)).toThrow(/newer whyplan/);
});

test("the published JSON Schema is current (npm run schema writes it)", () => {
  const printed = execFileSync(process.execPath, [fixturePath("../scripts/review-schema.mjs"), "--print"]);
  expect(JSON.parse(printed.toString())).toEqual(fixtureJson("../docs/review.schema.json"));
});
