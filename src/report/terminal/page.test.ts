import { stripVTControlCharacters } from "node:util";
import { expect, it } from "vitest";
import { instance, reviewOf, stackOf } from "../../../fixtures/sketch.ts";
import { code, say } from "../phrase.ts";
import { reviewText } from "./index.ts";
import { Page, styled } from "./page.ts";

it("wraps under the marker, and keeps a name whole with its comma", () => {
  const page = new Page(false, 40);
  page.write(2, say`The first few words and ${code('a.b["c d e f"]')}, then the rest.`, styled("dim", "1."));
  expect(page.toString()).toBe('  1. The first few words and\n     `a.b["c d e f"]`, then the rest.\n');
});

it.each([undefined, "t.a"])("escapes control and bidi characters from the plan, with the address %s", (address) => {
  const odd = "x\u001b]0;\u0007\r\u009b\u202e\u2028y";
  const detail = { before: { [odd]: `${odd}\n1\n` }, after: { [odd]: `${odd}\n2\n` } };
  const stack = stackOf([instance("t.a", "update", detail)], [{ to: 0, into: [odd] }], { name: odd, excerpt: 0 });
  Object.assign(stack.detail, {
    name: odd,
    problems: [odd],
    excerpts: [{ file: odd, line: 1, text: odd }],
    checks: [{ address: odd, status: odd, messages: [odd] }],
  });
  const plain = reviewText(reviewOf(stack), { colour: false, width: 100, address });
  const coloured = reviewText(reviewOf(stack), { colour: true, width: 100, address });
  expect(plain).toContain("x\\u001b]0;\\u0007\\r\\u009b\\u202e\\u2028y");
  expect(plain.replaceAll("\n", "")).not.toMatch(/[\p{C}\p{Zl}]/u);
  expect(stripVTControlCharacters(coloured)).not.toBe(coloured);
  expect(stripVTControlCharacters(coloured)).toContain("x\\u001b]0;\\u0007\\r\\u009b\\u202e\\u2028y");
});
