// What to mask in a whole file. Unlike an excerpt, that also shows comments, providers and backends.
import { intersects, type Range, type SourceFile } from "../../model/expression.ts";
import { SENSITIVE_TEXT } from "../../model/shown.ts";
import { isSecretName, mayBeSecret } from "../../secrets/credentials.ts";
import type { Masker } from "../../secrets/masker.ts";
import type { Analysis } from "../assemble/stack.ts";

const KEY = /^"?([\w.-]+)"?\s*[=:]\s*("|<<)/;

/** Where a text has a known secret or a credential, found from what the masker leaves of it. */
export function maskedRangesIn(text: string, masker: Masker): Range[] {
  const [first = "", ...pieces] = masker.text(text).split(SENSITIVE_TEXT);
  let at = first.length;
  return pieces.map((piece, index): Range => {
    const start = at;
    const found = index === pieces.length - 1 ? text.length - piece.length : text.indexOf(piece, start + 1);
    const end = found < 0 ? text.length : found;
    at = end + piece.length;
    return [start, end];
  });
}

/** `secret_key = "…"` in a provider or a backend reaches no value of the plan. */
function namedRangesIn({ text, statements, literals }: SourceFile): Range[] {
  const named = statements.filter((statement) => isSecretName(KEY.exec(text.slice(...statement))?.[1] ?? ""));
  return named.flatMap((statement) =>
    literals.filter((literal) => intersects(literal, statement) && mayBeSecret(text.slice(...literal))),
  );
}

/** In no order, and they may overlap. */
export function secretRangesIn(file: SourceFile, { sourceSecrets, masker }: Analysis): Range[] {
  return [
    ...sourceSecrets.rangesIn(file, [0, file.text.length]),
    ...namedRangesIn(file),
    ...maskedRangesIn(file.text, masker),
  ];
}
