import { uniqueBy } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Output, Stack } from "../../model/review.ts";
import type { Diff, DiffEntry } from "../../query/diff.ts";
import { type Birth, birthsOf, holesIn } from "../../query/lenses/births.ts";
import { indexOf } from "../../query/stack-index.ts";
import { holdsUnknown } from "../../query/values/shape.ts";
import type { Phrase } from "../answers.ts";
import { code, plainText, say } from "../phrase.ts";
import { attribute, nameOf } from "../sentences/names.ts";
import { withFate } from "./lens-report.ts";

const MOST_OUTPUT_BIRTHS = 3;

/** Where a "(known after apply)" comes from. */
export interface BirthNote {
  text: Phrase;
  /** Missing when it is born in the instance that shows it. */
  instance?: number;
}

export function birthText(stack: Stack, { instance, path, call }: Birth): Phrase {
  if (call) return say`${code(call)} in ${nameOf(stack, instance)} (it runs at apply)`;
  return say`${path.length > 0 && say`${attribute(path)} of `}${withFate(stack, instance)}`;
}

const OCCASIONS = new Map([
  ["create", "creates this object"],
  ["replace", "creates the new object"],
  ["update", "updates this object"],
  ["read", "reads this data source"],
]);

function bornHere(stack: Stack, { instance, call }: Birth): Phrase {
  if (call) return say`Born here: ${code(call)} runs at apply.`;
  const occasion = OCCASIONS.get(stack.instances[instance]?.action ?? "") ?? "applies this change";
  const { configuration } = stack.detail;
  const isBlind =
    configuration !== "source" && indexOf(stack).dependenciesOf(indexOf(stack).blockOf(instance)).length > 0;
  return isBlind || configuration === "none"
    ? say`Probably born here, when the provider ${occasion}. Without source, an argument that sets it could be hidden.`
    : say`Born here: the provider sets it when it ${occasion}.`;
}

function holesOf({ path, after }: DiffEntry): Path[] {
  return [...holesIn(after, path)];
}

/** For each entry of a diff that holds an unknown, by its label. */
export function birthNotesOf(stack: Stack, instance: number, diff: Diff): Map<string, BirthNote[]> {
  const noteOf = (birth: Birth): BirthNote =>
    birth.instance === instance
      ? { text: bornHere(stack, birth) }
      : {
          text: say`${birth.inferred ? "Probably from" : "From"} ${birthText(stack, birth)}.`,
          instance: birth.instance,
        };
  const unknown = [...diff.changes, ...diff.computed].filter((entry) => entry.unknown);
  return new Map(unknown.map((entry) => [entry.label, birthsOf(stack, instance, holesOf(entry)).map(noteOf)]));
}

/** Where an unknown output is born, when that lies further back than what it reads. */
export function outputBirths(stack: Stack, { after, sources = [] }: Output): Phrase[] {
  if (!holdsUnknown(after)) return [];
  const births = sources.slice(0, MOST_OUTPUT_BIRTHS).flatMap((source) => {
    const { instances: [from = -1] = [], path = [] } = stack.detail.sources[source] ?? {};
    return birthsOf(stack, from, [path]).filter(({ instance, call }) => call || instance !== from);
  });
  const texts = births.map(
    (birth) => say`${birth.inferred && "probably "}unknown because of ${birthText(stack, birth)}`,
  );
  return uniqueBy(texts, plainText).slice(0, MOST_OUTPUT_BIRTHS);
}
