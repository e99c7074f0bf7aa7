import { expect, it } from "vitest";
import { contains } from "./matching.ts";

it.each([
  ["arn:aws:s3:::logs/*", "arn:aws:s3:::logs", true],
  ["/resourcegroups/shop", "/resourceGroups/shop", true],
  ['{"text":"say \\"hi\\""}', 'say "hi"', true],
  // A sigma has another lower case at the end of a word.
  ["ΚΟΣΜΟΣ", "ΚΟΣ", true],
  ["port 8080", "80", false],
  ["80", "80", true],
  ["subnet-a", "subnet-b", false],
])("tells whether %j contains %j", (text, part, expected) => {
  expect(contains(text, part)).toBe(expected);
});
