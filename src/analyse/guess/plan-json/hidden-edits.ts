import { append, groupBy } from "../../../model/collections.ts";
import type { Path } from "../../../model/path.ts";
import { valueAt } from "../../../model/value.ts";
import { lastApplied, type Subject } from "../../estate.ts";
import { hasMark, Mark, type Term } from "../../evaluate/term.ts";
import { type Reason, rootReason } from "../../trace/reason.ts";
import { transitionOf, wordsOf } from "../../trace/starts.ts";
import type { Tracing } from "../../trace/tracing.ts";
import { writtenIn } from "./values.ts";

// Without source, an unknown hides any edit beside it. Its old value still shows the words that no source accounts for.

interface Opaque {
  to: Subject;
  into: Path;
  term: Term;
  /** The words of its old value that none of its sources had. */
  words: string[];
}

const MIN_WORD_LENGTH = 4;
const MAX_SAMPLES = 8;

function opaqueValues(tracing: Tracing, reasons: Reason[]): Opaque[] {
  const links = reasons.filter(
    ({ edit, kind, to }) => edit === "possible" && kind === "unknown" && to.instance.mode === "managed",
  );
  return [...groupBy(links, ({ to, into }) => `${to.index} ${into.join("\0")}`).values()].flatMap((alike) => {
    const [{ to, into }] = alike as [Reason];
    const term = tracing.after.argument(to, String(into[0]));
    if (!term || !hasMark(term, Mark.loose)) return [];
    const sources = alike.flatMap(
      ({ source }) =>
        source?.subjects.slice(0, MAX_SAMPLES).map((other) => valueAt(lastApplied(other), source.path)) ?? [],
    );
    const explained = new Set(sources.flatMap(wordsOf));
    const words = [...new Set(wordsOf(valueAt(to.instance.before, into)))].filter((word) => !explained.has(word));
    return words.length > 0 ? [{ to, into, term, words }] : [];
  });
}

/** An edit that shows elsewhere in the plan has probably been made wherever its old value stood. */
function echoes(tracing: Tracing, { to, into, term, words }: Opaque, editsByOldWord: Map<string, Reason[]>): Reason[] {
  return words.flatMap((word) => {
    const [edit] = editsByOldWord.get(word) ?? [];
    if (!edit?.start) return [];
    const [, now] = transitionOf(edit.start.before, edit.start.after);
    const origins = writtenIn(tracing.everything.walk(term).origins, (text) => text.toLowerCase() === now);
    if (origins.length === 0 && !hasMark(term, Mark.hidden)) return [];
    const reason = rootReason(to, into, { ...edit.start, isEcho: true }, "inferred");
    return [{ ...reason, hiddenBy: origins.length > 0 ? "expression" : "local", edit: "possible" } as const];
  });
}

export function guessHiddenEdits(tracing: Tracing, reasons: Reason[]): Reason[] {
  const opaque = opaqueValues(tracing, reasons);
  const editsByOldWord = new Map<string, Reason[]>();
  for (const reason of opaque.length > 0 ? reasons : []) {
    if (!reason.start || reason.start.before === undefined || reason.start.fallback.kind !== "value") continue;
    const [old] = transitionOf(reason.start.before, reason.start.after);
    if (old.length >= MIN_WORD_LENGTH && !old.includes(" ")) append(editsByOldWord, old, reason);
  }
  return opaque.flatMap((value) => echoes(tracing, value, editsByOldWord));
}
