// What `terraform plan` prints of an instance or an output.
import { type MadeFrom, rememberWhile } from "../collections.ts";
import type { Instance, Output } from "../review.ts";
import { isShownFields, type Shown, shownAt } from "../shown.ts";
import { isUnknown, type Side } from "../shown-shape.ts";
import { fieldOf, NAMING_ATTRIBUTES, printableSides, type Sides } from "./sides.ts";
import { changedWords, isRewording, Vocabulary, wordsOf } from "./words.ts";

/** A worked-out value adds to what Terraform prints only where it is the old value with a part changed. */
function withWorkedOutParts(before: Side, after: Shown): Shown {
  if (Array.isArray(after)) {
    // The items of a set change places, so the whole of the old list stands in for an item's old value.
    return after.map((item, at) => withWorkedOutParts(isUnknown(item) ? before : shownAt(before, [at]), item));
  }
  if (isShownFields(after))
    return Object.fromEntries(
      Object.entries(after).map(([key, part]) => [key, withWorkedOutParts(fieldOf(before, key), part)]),
    );
  if (!isUnknown(after)) return after;
  // Nor does Terraform print the start of an unknown text, which a saved plan may hold.
  const { workedOut, prefix: _, ...unknown } = after;
  if (workedOut === undefined) return unknown;
  const [old, now] = [wordsOf(before), wordsOf(workedOut)];
  if (old.size === 0 || !isRewording(old, now)) return unknown;
  const shown = changedWords(old, now);
  const isWhole = [...now].every((word) => old.has(word) || shown.has(word));
  return { ...unknown, workedOut: isWhole ? workedOut : new Vocabulary(() => [before]).value(workedOut, shown) };
}

function namingPartOf(values: Side): Side {
  return isShownFields(values) ? printableSides(values, values, [], NAMING_ATTRIBUTES)[0] : undefined;
}

/** By the new values. The analysis needs these for its excerpts, and so do each way out and each further prediction. */
const printable = new WeakMap<object, MadeFrom<Sides>>();

export function printableValues(instance: Instance): Sides {
  const { action, movedFrom, imported, detail } = instance;
  // Reading the values of an unchanged instance may decode them.
  if (action === "no-op")
    return [imported ? detail.before : movedFrom ? namingPartOf(detail.before) : undefined, undefined];
  const { before, after, secretChanges, sensitivityChanges, replacePaths } = detail;
  if (!isShownFields(after)) return cutValues(instance);
  const inputs = [action, imported, before, secretChanges, sensitivityChanges, replacePaths];
  return rememberWhile(printable, after, inputs, () => cutValues(instance));
}

function cutValues({ action, imported, detail }: Instance): Sides {
  const { before, after, secretChanges = [], sensitivityChanges = [], replacePaths = [] } = detail;
  if (action === "forget") return [namingPartOf(before), after && namingPartOf(after)];
  // What a data source returned last time is in the state alone.
  if (action === "read") return [before && null, after && withWorkedOutParts(undefined, after)];
  const kept = [...secretChanges, ...sensitivityChanges, ...replacePaths];
  const [old, now] = imported ? [before, after] : printableSides(before, after, kept, NAMING_ATTRIBUTES);
  return [old, now && withWorkedOutParts(old, now)];
}

export function printableOutput({ action, before, after }: Output): Sides {
  if (action === "no-op") return [undefined, undefined];
  const [old, now] = printableSides(before, after);
  return [old, now && withWorkedOutParts(old, now)];
}

/** All that Terraform prints of a plan: addresses, and the values of what changes. */
export function printedIn(instances: Instance[], outputs: Output[]): Side[] {
  const printed: Side[] = outputs.flatMap((output) => [output.name, ...printableOutput(output)]);
  for (const one of instances) {
    printed.push(one.address, one.movedFrom);
    if (!one.detail.unmarked) printed.push(...printableValues(one));
  }
  return printed;
}
