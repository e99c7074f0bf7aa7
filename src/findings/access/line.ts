import { type Expression, type Place, subexpressions } from "../../model/expression.ts";
import { scalarText } from "../../model/value.ts";

function literalsIn(expression: Expression): { text: string; place?: Place }[] {
  const text = expression.kind === "literal" ? scalarText(expression.value) : undefined;
  return text === undefined ? subexpressions(expression).flatMap(literalsIn) : [{ text, place: expression.place }];
}

/** Where an argument spells out the first clue, in the nested block that has the most clues. Or else where it starts. */
export function placeOfClues(argument: Expression, clues: string[]): Place | undefined {
  const parts =
    argument.kind === "blocks" ? argument.blocks.map((block) => [...block.arguments.values()]) : [[argument]];
  const [best = []] = parts
    .map((expressions) => expressions.flatMap(literalsIn).filter(({ text }) => clues.includes(text)))
    .sort((a, b) => b.length - a.length);
  const literal = best.find(({ text }) => text === clues[0]) ?? best[0];
  return literal?.place ?? (argument.kind === "blocks" ? argument.blocks[0]?.place : argument.place);
}
