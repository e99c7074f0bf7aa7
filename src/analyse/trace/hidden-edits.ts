import { append, groupBy } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import { scalarText, valueAt } from "../../model/value.ts";
import { lastApplied, type Subject } from "../estate.ts";
import { hasMark, Mark, type Term } from "../evaluate/term.ts";
import { writtenIn } from "./guess.ts";
import { contains, textOf } from "./matching.ts";
import { type Reason, rootReason } from "./reason.ts";
import { attributeNaming, BETWEEN_WORDS, transitionOf, wordsOf } from "./starts.ts";
import type { Tracing } from "./tracing.ts";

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

/** As "app-1.4.2" and "app-1.5.0" are: the same but for their digits, with enough else to tell them from other words. */
function isOtherVersion(word: string, other: string): boolean {
  const shape = (text: string): string => text.replace(/\d+/g, "0");
  return word !== other && shape(word).length >= MIN_WORD_LENGTH && shape(word) === shape(other);
}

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

/** The argument reads a variable whose value it did not hold, and it held another version of that value. */
function newVersions(tracing: Tracing, { to, into, term, words }: Opaque): Reason[] {
  const earlierOf = (text: string): string | undefined =>
    words.find((word) => isOtherVersion(word, text.toLowerCase()));
  // In its own case, or a secret would not be recognised in it.
  const asItStood = (word: string): string | undefined =>
    textOf(valueAt(to.instance.before, into))
      .split(BETWEEN_WORDS)
      .find((other) => other.toLowerCase() === word);
  const wasAbsent = (text: string): boolean => !contains(textOf(valueAt(to.instance.before, into.slice(0, 1))), text);
  const scalars = tracing.everything.walk(term).origins.filter(({ value }) => typeof value === "string");
  return writtenIn(scalars, (text) => !!earlierOf(text) && wasAbsent(text)).map((found) => {
    const [before, after] = [asItStood(earlierOf(scalarText(found.value) ?? "") ?? ""), found.value];
    const start = {
      origins: [found],
      fallback: attributeNaming("value", to, into),
      before,
      after,
      heldBy: { subject: to, path: into },
    };
    return { ...rootReason(to, into, start, "inferred"), hiddenBy: "expression", edit: "possible" };
  });
}

export function guessHiddenEdits(tracing: Tracing, reasons: Reason[]): Reason[] {
  const opaque = opaqueValues(tracing, reasons);
  const versions = new Map(opaque.map((value) => [value, newVersions(tracing, value)]));
  const editsByOldWord = new Map<string, Reason[]>();
  for (const reason of opaque.length > 0 ? reasons : []) {
    if (!reason.start || reason.start.before === undefined || reason.start.fallback.kind !== "value") continue;
    const [old] = transitionOf(reason.start.before, reason.start.after);
    if (old.length >= MIN_WORD_LENGTH && !old.includes(" ")) append(editsByOldWord, old, reason);
  }
  return [...versions].flatMap(([value, found]) => (found.length > 0 ? found : echoes(tracing, value, editsByOldWord)));
}
