import { expect, it } from "vitest";
import { ByteSearch } from "./byte-search.ts";

const WINDOW = 2 ** 20;

it.each([0, WINDOW - 4, WINDOW - 3, WINDOW - 1, WINDOW, 2 * WINDOW - 5])("finds text at byte %i", (at) => {
  const bytes = Buffer.concat([Buffer.alloc(at, "é"), Buffer.from("mark")]);
  const search = new ByteSearch(new Uint8Array(bytes));
  expect(search.indexOf("mark", 0)).toBe(at);
  expect(search.indexOf("mark", at + 1)).toBe(-1);
  expect(search.indexOf("none", 0)).toBe(-1);
  expect([search.startsWith("mark", at), search.startsWith("marks", at)]).toEqual([true, false]);
});
