import { excerptsOf } from "../model/cause.ts";
import { sameJson, unique, uniqueBy } from "../model/collections.ts";
import { parsedJson } from "../model/json.ts";
import { type Note, noteId } from "../model/marks.ts";
import { formatPath, overlaps, type Path, withoutPositions } from "../model/path.ts";
import { Refusal } from "../model/refusal.ts";
import type { Instance, Review, Stack } from "../model/review.ts";
import type { Excerpt } from "../model/review-parts.ts";
import { entriesOf, escapeKey, isMarker, isShownFields, type Shown, shownAt } from "../model/shown.ts";
import { linesBehindChoices, withForecasts } from "./forecasts.ts";
import { matchesAddress } from "./glob.ts";
import { HIDDEN, HiddenTexts } from "./hidden-texts.ts";
import { placeOnly, trimStacks, withoutFingerprint, withoutStrayFingerprints } from "./omit.ts";
import {
  type Rewrite,
  withCauseValues,
  withErrorMessages,
  withForecastValues,
  withInstanceValues,
  withoutOpenedAt,
  withSides,
  withValues,
} from "./values.ts";

/** An attribute of the instances that match a glob, or of `output.NAME`. An empty path takes all their values. */
export interface ValueChoice {
  address: string;
  path: Path;
  /** The value's texts, when it was hidden in an earlier review. They stay hidden even if the attribute is gone. */
  texts?: string[];
}

/** Hides what lies at `path`, and hands it to `found`. A name applies to every item of a list of blocks. */
function hideAt(value: Shown, path: Path, found: (value: Shown) => void): Shown {
  const [step, ...rest] = path;
  if (value === null) return value;
  if (isMarker(value) && value.$ === "unknown") {
    found({ ...value, workedOut: null });
    return value.workedOut === undefined
      ? { $: "unknown" }
      : { $: "unknown", workedOut: hideAt(value.workedOut, path, found) };
  }
  if (step === undefined || isMarker(value)) {
    found(value);
    if (isShownFields(value))
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, hideAt(part, [], found)]));
    return isMarker(value) && value.$ === "sensitive" ? value : HIDDEN;
  }
  if (typeof value === "string") return hideInText(value, path, found);
  if (Array.isArray(value)) {
    if (typeof step === "string") return value.map((item) => hideAt(item, path, found));
    return value.map((item, index) => (index === step ? hideAt(item, rest, found) : item));
  }
  const key = escapeKey(String(step));
  if (!isShownFields(value) || !Object.hasOwn(value, key)) return value;
  return { ...value, [key]: hideAt(value[key] ?? null, rest, found) };
}

/** A path may lead on into a string of JSON or YAML. The whole string goes then. */
function hideInText(text: string, path: Path, found: (value: Shown) => void): Shown {
  const inner = parsedJson<Shown>(text);
  const names = withoutPositions(path);
  if (inner === undefined && !names.every((name) => text.includes(name))) return text;
  if (inner !== undefined && sameJson(hideAt(inner, path, found), inner)) return text;
  found(inner === undefined ? text : HIDDEN);
  return HIDDEN;
}

/** Where the two sides differed, and read alike once hidden. */
function concealedChanges(
  old: Instance["detail"],
  before: Shown | undefined,
  after: Shown | undefined,
  path: Path,
): Path[] {
  const inside = (parts: [string | number, Shown][]): Path[] =>
    parts.flatMap(([step, part]) => concealedChanges(old, shownAt(before, [step]), part, [...path, step]));
  if (isShownFields(after)) return isShownFields(before) ? inside(entriesOf(after)) : [];
  if (Array.isArray(after)) return Array.isArray(before) ? inside([...after.entries()]) : [];
  return sameJson(before, after) && !sameJson(shownAt(old.before, path), shownAt(old.after, path)) ? [path] : [];
}

export function afterHiding(old: Instance, hidden: Instance): Instance {
  if (sameJson(old.detail, hidden.detail)) return old;
  const { detail, ...instance } = withoutFingerprint(hidden);
  const secretChanges = [
    ...(detail.secretChanges ?? []),
    ...concealedChanges(old.detail, detail.before, detail.after, []),
  ];
  return { ...instance, detail: secretChanges.length > 0 ? { ...detail, secretChanges } : detail };
}

/** The causes and source lines that give a chosen attribute its value: they may contain pieces of it. */
function originsOf(
  { instances, causes, detail }: Stack,
  choices: ValueChoice[],
): { ids: Set<string>; lines: Set<number | undefined> } {
  const links = detail.links.filter(({ to, into }) =>
    choices.some(
      ({ address, path }) =>
        into.length > 0 &&
        overlaps(withoutPositions(into), withoutPositions(path)) &&
        matchesAddress(address, instances[to]?.address ?? ""),
    ),
  );
  const ids = new Set(links.filter(({ kind }) => kind === "root").flatMap(({ back }) => Object.keys(back ?? {})));
  const hops = unique(links.map(({ route }) => route)).flatMap((route) => detail.routes[route ?? -1] ?? []);
  const starts = causes.filter(({ id }) => ids.has(id)).flatMap(excerptsOf);
  return { ids, lines: new Set([...hops.map(({ excerpt }) => excerpt), ...starts]) };
}

/** Hides the chosen attributes themselves. `found` is given each value that goes. */
function hideChosen(whole: Stack, choices: ValueChoice[], found: (choice: ValueChoice, value: Shown) => void): Stack {
  const rewriteFor = (address: string): Rewrite => {
    const chosen = choices.filter((choice) => matchesAddress(choice.address, address));
    return (whole) =>
      chosen.reduce((value, choice) => hideAt(value, choice.path, (part) => found(choice, part)), whole);
  };
  const stack = withForecasts(whole, (one) => withForecastValues(one, rewriteFor(one.address)));
  const { ids, lines } = originsOf(stack, choices);
  for (const line of linesBehindChoices(stack, choices)) lines.add(line);
  return {
    ...stack,
    instances: stack.instances.map((instance) => withInstanceValues(instance, rewriteFor(instance.address))),
    findings: withoutOpenedAt(stack.findings, choices),
    causes: stack.causes.map((cause) => (ids.has(cause.id) ? withCauseValues(cause, () => HIDDEN) : cause)),
    detail: {
      ...stack.detail,
      outputs: stack.detail.outputs.map((output) => withSides(output, rewriteFor(`output.${output.name}`))),
      excerpts: stack.detail.excerpts.map((excerpt, index) => (lines.has(index) ? placeOnly(excerpt) : excerpt)),
    },
  };
}

function scrubExcerpt(excerpt: Excerpt, scrubber: HiddenTexts): Excerpt {
  const text = excerpt.text && scrubber.prose(excerpt.text);
  return text === excerpt.text ? excerpt : { ...placeOnly(excerpt), text };
}

function scrubStack(original: Stack, chosen: Stack, scrubber: HiddenTexts): Stack {
  const stack = withErrorMessages(
    withValues(chosen, (value) => scrubber.value(value)),
    (text) => scrubber.prose(text),
  );
  const { excerpts, checks } = stack.detail;
  return {
    ...stack,
    instances: stack.instances.map((instance, index) => afterHiding(original.instances[index] ?? instance, instance)),
    detail: {
      ...stack.detail,
      excerpts: excerpts.map((excerpt) => scrubExcerpt(excerpt, scrubber)),
      checks: checks.map((check) => ({ ...check, messages: check.messages.map((text) => scrubber.prose(text)) })),
    },
  };
}

function holdsText(data: unknown, scrubber: HiddenTexts): boolean {
  if (typeof data === "string") return scrubber.text(data) !== data;
  if (typeof data !== "object" || data === null) return false;
  const keys = Array.isArray(data) ? [] : Object.keys(data);
  return [...keys, ...Object.values(data)].some((part) => holdsText(part, scrubber));
}

export interface Hiding {
  review: Review;
  /** Whether a hidden text still stands in a Review as a name: in an address, a map's key or a file's path. */
  isNamedIn(review: Review): boolean;
}

/** The texts that a choice would hide. */
export function textsOf({ stacks }: Review, choice: ValueChoice): string[] {
  const scrubber = new HiddenTexts();
  for (const stack of stacks) hideChosen(stack, [choice], (_, value) => scrubber.learn(value));
  return scrubber.learned;
}

function scrubNote(note: Note, scrubber: HiddenTexts): Note {
  const text = scrubber.prose(note.text);
  return text === note.text ? note : { ...note, id: noteId(note), text, scrubbed: true };
}

/** Hides chosen values, and the same text wherever else it stands. A new choice that finds nothing is refused. */
export function hideValues(review: Review, choices: ValueChoice[]): Hiding {
  if (choices.length === 0) return { review, isNamedIn: () => false };
  const scrubber = new HiddenTexts();
  scrubber.learn(choices.flatMap(({ texts = [] }) => texts));
  const unused = new Set(choices);
  const found = (choice: ValueChoice, value: Shown): void => {
    unused.delete(choice);
    scrubber.learn(value);
  };
  const chosen = new Map(review.stacks.map((stack) => [stack, hideChosen(stack, choices, found)]));
  for (const { address, path, texts } of unused) {
    if (texts) continue;
    const what = path.length > 0 ? `${formatPath(path)} of ${address}` : address;
    throw new Refusal(`There is no value to hide at ${what}.`, "Check the spelling. Nothing was shared.");
  }
  const trimmed = trimStacks(review, "some-values", (stack) => scrubStack(stack, chosen.get(stack) ?? stack, scrubber));
  const { marks, hidden = [] } = trimmed.detail;
  const used = choices.filter((choice) => !unused.has(choice)).map(({ address, path }) => ({ address, path }));
  const detail = {
    ...trimmed.detail,
    marks: marks && { ...marks, notes: marks.notes.map((note) => scrubNote(note, scrubber)) },
    hidden: uniqueBy([...hidden, ...used]),
  };
  return {
    review: withoutStrayFingerprints({ ...trimmed, detail }),
    isNamedIn: ({ stacks }) => holdsText(stacks, scrubber),
  };
}
