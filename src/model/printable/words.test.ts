import fc from "fast-check";
import { expect, it } from "vitest";
import { ELIDED, Vocabulary, wordsIn } from "./words.ts";

it("shows a word only if a value has it as a whole word, however many words were asked for before", () => {
  const word = fc.string({ unit: fc.constantFrom("q", "z", "é"), minLength: 4, maxLength: 6 });
  const text = fc.array(fc.oneof(word, fc.constantFrom(" ", "-", "\\n", "\0"))).map((parts) => parts.join(""));
  const holds = fc.property(fc.array(text), fc.array(word, { minLength: 150 }), (texts, asked) => {
    const [vocabulary, words] = [new Vocabulary(() => texts), new Set(texts.flatMap(wordsIn))];
    expect(asked.map((one) => vocabulary.text(one))).toEqual(asked.map((one) => (words.has(one) ? one : ELIDED)));
  });
  fc.assert(holds, { seed: 1, numRuns: 40 });
});
