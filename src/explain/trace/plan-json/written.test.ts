import fc from "fast-check";
import { expect, test } from "vitest";
import { eachLeaf, scalarText } from "../../../model/value.ts";
import { contains } from "../matching.ts";
import { writtenIn } from "./written.ts";

test("the index finds the same leaves, in the same order, as a look at every one", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "A", "b", '"', "\n", "1"), maxLength: 4 });
  const leaf = fc.oneof(text, fc.nat(12), fc.constant(null));
  const variable = fc.dictionary(text, fc.oneof(leaf, fc.array(leaf)));
  const holds = fc.property(variable, fc.boolean(), text, (value, isJson, other) => {
    const holder = isJson ? JSON.stringify(Object.values(value).slice(1)) : other + Object.values(value)[0];
    const fits = (part) => contains(holder, part);
    const expected = [];
    eachLeaf(value, (part, path) => scalarText(part) && fits(scalarText(part)) && expected.push([...path]));
    const found = writtenIn([{ origin: { kind: "written" }, value }], holder, fits);
    expect(found.map(({ origin }) => origin.path)).toEqual(expected);
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});
