import { expect, test } from "vitest";
import { textExpression } from "../../read/source/documents.ts";
import { SyntaxComparison } from "./compare-syntax.ts";
import { changedLine } from "./edit.ts";
import { SyntaxIds } from "./syntax-ids.ts";

const rows = (word, length) => Array.from({ length }, (_, at) => `${word}-${at}`);

function editedLines(before, after) {
  const comparison = new SyntaxComparison({ kind: "file", file: "hosts.csv" }, new SyntaxIds());
  comparison.expression(...[before, after].map((lines) => textExpression("hosts.csv", `${lines.join("\n")}\n`)), []);
  return comparison.edits.map((edit) => changedLine(edit).line);
}

test("with too many edits to line two texts up, an unchanged line is still no edit", () => {
  const fileOf = (word, more = 0) => ["name", ...rows(word, 600), "kept", ...rows(`${word}er`, 600 + more), "end"];
  const lines = editedLines(fileOf("old"), fileOf("new"));
  expect(lines).toHaveLength(1200);
  expect(lines.filter((line) => [1, 602, 1203].includes(line))).toEqual([]);
  expect(editedLines(fileOf("old"), fileOf("new", 1))).toEqual([2]);
});
