import { append, groupBy } from "../../model/collections.ts";
import { valueAt } from "../../model/value.ts";
import { lastApplied } from "../estate.ts";
import { hasMark, Mark } from "../evaluate/term.ts";
import { writtenIn } from "./guess.ts";
import { textOf } from "./matching.ts";
import { type Reason, rootReason } from "./reason.ts";
import { transitionOf } from "./starts.ts";
import type { Tracing } from "./tracing.ts";

const MIN_WORD_LENGTH = 4;
const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^\w.-]+/);

/**
 * Without source, an unknown hides any edit beside it. But an edit that shows elsewhere in the plan has an old value,
 * and an unknown whose old value holds that word, though none of its sources did, has probably had the same edit.
 */
export function guessHiddenEdits(tracing: Tracing, reasons: Reason[]): Reason[] {
  const editsByOldWord = new Map<string, Reason[]>();
  for (const reason of reasons) {
    if (!reason.start || reason.start.before === undefined || reason.start.fallback.kind !== "value") continue;
    const [old] = transitionOf(reason.start.before, reason.start.after);
    if (old.length >= MIN_WORD_LENGTH && !old.includes(" ")) append(editsByOldWord, old, reason);
  }
  if (editsByOldWord.size === 0) return [];
  const opaque = reasons.filter(
    ({ edit, kind, to }) => edit === "possible" && kind === "unknown" && to.instance.mode === "managed",
  );
  return [...groupBy(opaque, ({ to, into }) => `${to.index} ${into.join("\0")}`).values()].flatMap((links) => {
    const [{ to, into }] = links as [Reason];
    const term = tracing.after.argument(to, String(into[0]));
    if (!term) return [];
    const sources = links.flatMap(
      ({ source }) => source?.subjects.slice(0, 1).map((other) => valueAt(lastApplied(other), source.path)) ?? [],
    );
    const explained = new Set(sources.flatMap((value) => wordsOf(textOf(value))));
    const words = [...new Set(wordsOf(textOf(valueAt(to.instance.before, into))))].filter(
      (word) => !explained.has(word),
    );
    return words.flatMap((word) => {
      const [edit] = editsByOldWord.get(word) ?? [];
      if (!edit?.start) return [];
      const [, now] = transitionOf(edit.start.before, edit.start.after);
      const origins = writtenIn(tracing.everything.walk(term).origins, (text) => text.toLowerCase() === now);
      if (origins.length === 0 && !hasMark(term, Mark.hidden)) return [];
      const reason = rootReason(to, into, { ...edit.start, isEcho: true }, "inferred");
      return [{ ...reason, hiddenBy: origins.length > 0 ? "expression" : "local", edit: "possible" } as const];
    });
  });
}
