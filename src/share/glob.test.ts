import { expect, test } from "vitest";
import { matchesAddress } from "./glob.ts";

test.each([
  ["*", "a.b", true],
  ["a.b", "a.b[0]", true],
  ["a.b", "a.bc", false],
  ["a.b", "aXb", false],
  ["a.b[01]", "a.b0", false],
  ["a.b[0]", "a.b[1]", false],
  ['a.b["x:*"]', 'a.b["x:y"]', true],
  ["module.m.*", 'module.m["eu"].a.b', true],
  ['module.m["eu"].a.b', 'module.m["eu"].a.b[3]', true],
  ['module.m["us"].*', 'module.m["eu"].a.b', false],
  ["a.b*b", "a.b", false],
])("%s against %s is %s", (glob, address, expected) => {
  expect(matchesAddress(glob, address)).toBe(expected);
});
