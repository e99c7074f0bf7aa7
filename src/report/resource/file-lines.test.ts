import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { fixtureFile, fixturePath } from "../../../fixtures/load.ts";
import { positionOf } from "../../../fixtures/stacks.ts";
import { openFiles } from "../../open/index.ts";
import { explanationOf } from "./explanation.ts";

// Line 6 of each file was edited, but for the last two, which lost their line 5.
const files = readdirSync(fixturePath("file-lines")).map((name) => ({ ...fixtureFile(`file-lines/${name}`), name }));
const [stack] = (await openFiles(files)).review.stacks;

it.each([
  ["dec", "c.json:6", "traced"],
  ["text", "a.json:6", "inferred"],
  ["tdec", "e.tftpl:6", "inferred"],
  ["gone", "f.json:5", "inferred"],
  ["gonekey", "g.json:3", "inferred"],
])("starts the chain of %s at %s, as %s", (name, line, evidence) => {
  const [step] = explanationOf(stack, positionOf(stack, `terraform_data.${name}`)).chains[0].steps;
  expect([`${step.excerpt.file}:${step.excerpt.line}`, step.evidence]).toEqual([line, evidence]);
});
