import { hasMark, Mark, type Term } from "../../../language/evaluate/term.ts";
import { lastApplied, type ResourceInstance } from "../../../language/module-tree.ts";
import { append, groupBy, lazy, remember } from "../../../model/collections.ts";
import type { Path } from "../../../model/path.ts";
import { valueAt } from "../../../model/value.ts";
import { type Reason, rootReason } from "../../reasons/reason.ts";
import { attributeNaming, transitionOf, wordsOf } from "../../reasons/starts.ts";
import type { Tracing } from "../../reasons/tracing.ts";
import { contains, finderIn, textOf } from "../matching.ts";
import { writtenIn } from "./written.ts";

// Without source, an unknown hides any edit beside it. Its old value still shows the words that no source accounts for.

interface Opaque {
  to: ResourceInstance;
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
        source?.resources.slice(0, MAX_SAMPLES).map((other) => valueAt(lastApplied(other), source.path)) ?? [],
    );
    const explained = new Set(sources.flatMap(wordsOf));
    const words = [...new Set(wordsOf(valueAt(to.instance.before, into)))].filter((word) => !explained.has(word));
    return words.length > 0 ? [{ to, into, term, words }] : [];
  });
}

/** An edit that shows elsewhere in the plan has probably been made wherever its old value stood. */
function repeats(tracing: Tracing, { to, into, term, words }: Opaque, editsByOldWord: Map<string, Reason[]>): Reason[] {
  return words.flatMap((word) => {
    const [edit] = editsByOldWord.get(word) ?? [];
    if (!edit?.start) return [];
    const [, now] = transitionOf(edit.start.before, edit.start.after);
    const origins = writtenIn(tracing.everything.walk(term).origins, now, (text) => text.toLowerCase() === now);
    if (origins.length === 0 && !hasMark(term, Mark.hidden)) return [];
    const reason = rootReason(to, into, { ...edit.start, isSeenElsewhere: true }, "inferred");
    return [{ ...reason, hiddenBy: origins.length > 0 ? "expression" : "local", edit: "possible" } as const];
  });
}

/** The text of the values that the resources had, from a sample of each block. */
function oldText({ tree }: Tracing): string {
  const samples = [...tree.byBlock.values()].flatMap((resources) => resources.slice(0, MAX_SAMPLES));
  return samples.map(({ instance }) => textOf(instance.before)).join("\0");
}

/** The argument reads a variable whose value no resource had, while its old value holds words that nothing accounts for. */
function newValues(tracing: Tracing, { to, into, term }: Opaque, isNew: (text: string) => boolean): Reason[] {
  const variables = tracing.everything
    .walk(term)
    .origins.filter(({ origin, value }) => typeof value === "string" && origin.site.role !== "argument");
  const wasAbsent = (text: string): boolean => !contains(textOf(valueAt(to.instance.before, into.slice(0, 1))), text);
  const fits = (text: string): boolean => text.length >= MIN_WORD_LENGTH && wasAbsent(text) && isNew(text);
  return variables
    .flatMap((found) => writtenIn([found], textOf(found.value), fits))
    .map((found) => {
      const start = { origins: [found], fallback: attributeNaming("value", to, into) };
      return { ...rootReason(to, into, start, "inferred"), hiddenBy: "expression", edit: "possible" };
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
  const finder = lazy(() => finderIn(oldText(tracing)));
  const known = new Map<string, boolean>();
  const isNew = (text: string): boolean => remember(known, text, () => !finder()(text));
  return opaque.flatMap((value) => {
    const found = newValues(tracing, value, isNew);
    return found.length > 0 ? found : repeats(tracing, value, editsByOldWord);
  });
}
