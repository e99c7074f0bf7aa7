import { unique } from "../model/collections.ts";
import type { Forecast } from "../model/forecast.ts";
import { printableOutput, printableValues, printedIn } from "../model/printable/instances.ts";
import { fieldOf, printableSides, type Sides } from "../model/printable/sides.ts";
import { changedWords, Vocabulary, wordsOf } from "../model/printable/words.ts";
import type { Instance, Review, Stack } from "../model/review.ts";
import { isMarker, isShownFields, type Shown } from "../model/shown.ts";
import { isAbsent, isSame, type Side } from "../model/shown-shape.ts";
import { withForecasts } from "./forecasts.ts";
import { HIDDEN } from "./hidden-texts.ts";
import { afterHiding } from "./hide.ts";
import { trimStacks } from "./omit.ts";
import { type Stages, withDrift } from "./printable-drift.ts";
import { withInstanceValues } from "./values.ts";

type Detail = Instance["detail"];

const UNMARKED =
  "Some values are hidden, because this version does not record which attributes are sensitive and whyplan does not know their provider. Use version 1.8 or later, or the output of show -json.";

function withBoth<Holder extends { before?: Shown; after?: Shown }>(holder: Holder, [before, after]: Sides): Holder {
  const { before: _before, after: _after, ...rest } = holder;
  return { ...rest, ...(before !== undefined && { before }), ...(after !== undefined && { after }) } as Holder;
}

function withPrintableDrift(cut: Detail, whole: Detail, printed: Vocabulary): Detail {
  const { drift, before, after } = whole;
  if (!drift || !isShownFields(drift.before) || !isShownFields(before))
    return drift ? { ...cut, drift: { action: drift.action } } : cut;
  // Without planned values, what the refresh found stays as it is.
  const isPlanned = isShownFields(after);
  const stages: Stages = [drift.before, before, isPlanned ? after : before];
  const [saved, refreshed, planned] = withDrift(
    stages,
    [undefined, cut.before, isPlanned ? cut.after : cut.before],
    printed,
  );
  return { ...withBoth(cut, [refreshed, isPlanned ? planned : cut.after]), drift: { ...drift, before: saved } };
}

/** The parts of a data source's last result that the plan prints elsewhere. */
function printedPartOf(value: Shown, printed: Vocabulary): Side {
  if (!isShownFields(value)) return isSame(printed.value(value), value) ? value : undefined;
  const entries = Object.entries(value).flatMap(([key, part]) => {
    const kept = printed.text(key) === key ? printedPartOf(part, printed) : undefined;
    return kept === undefined ? [] : [[key, kept]];
  });
  return Object.fromEntries(entries);
}

function printableInstance(instance: Instance, printed: Vocabulary): Instance {
  const { action, detail } = instance;
  if (detail.before === undefined && detail.after === undefined) return instance;
  const [before, after] = printableValues(instance);
  const old = action === "read" && detail.before ? printedPartOf(detail.before, printed) : before;
  const isGone = action === "no-op" && detail.before === null;
  return { ...instance, detail: withPrintableDrift(withBoth(detail, [isGone ? null : old, after]), detail, printed) };
}

/** The next plan will print a changed text whole. Until then, only the words that change are told. */
function printableForecast(forecast: Forecast, printed: Vocabulary): Forecast {
  const [before, after] = printableSides(forecast.detail.before, forecast.detail.after);
  const cut = (old: Side, now: Side): Sides => {
    const changed = isAbsent(old) || isAbsent(now) ? undefined : changedWords(wordsOf(old), wordsOf(now));
    const [from, to] = [old && printed.value(old, changed), now && printed.value(now, changed)];
    return [from, isSame(from, to) && !isSame(old, now) ? HIDDEN : to];
  };
  const byKey = (old: Side, now: Side): Sides => {
    if (!isShownFields(old) || !isShownFields(now)) return cut(old, now);
    const parts = unique([...Object.keys(old), ...Object.keys(now)]).map((key) => ({
      key,
      sides: byKey(fieldOf(old, key), fieldOf(now, key)),
    }));
    const side = (at: 0 | 1): Shown =>
      Object.fromEntries(parts.flatMap(({ key, sides }) => (sides[at] === undefined ? [] : [[key, sides[at]]])));
    return [side(0), side(1)];
  };
  return { ...forecast, detail: withBoth(forecast.detail, byKey(before, after)) };
}

/** The names of its attributes stay. So does what tells nothing: a null, a mask, or an unknown. */
function hiddenWhole(values: Shown): Shown {
  const hidden = (value: Shown): Shown =>
    isMarker(value) && value.$ === "unknown" ? { $: "unknown" } : value === null ? null : HIDDEN;
  if (!isShownFields(values)) return hidden(values);
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, hidden(value)]));
}

function withoutUnmarkedValues(stack: Stack): Stack {
  const hasValues = ({ detail }: Instance): boolean => !!detail.unmarked && !!(detail.before ?? detail.after);
  if (!stack.instances.some(hasValues)) return stack;
  const instances = stack.instances.map((one) =>
    hasValues(one) ? afterHiding(one, withInstanceValues(one, hiddenWhole)) : one,
  );
  return { ...stack, instances, detail: { ...stack.detail, problems: unique([...stack.detail.problems, UNMARKED]) } };
}

function driftPrintedIn({ instances, detail: { mode, input } }: Stack): Side[] {
  if (mode !== "refresh-only" && input !== "printed-plan") return [];
  return instances.flatMap(({ detail: { drift, before, unmarked } }) =>
    drift && !unmarked ? printableSides(drift.before, before) : [],
  );
}

/**
 * Keeps only the values that `terraform plan` prints. A state has no plan to go by, so `keepsStates` says whether its
 * values stay.
 */
export function onlyPrintableValues(review: Review, keepsStates: boolean): Review {
  const trimmed = trimStacks(review, "unchanged-values", printableStackOf(review, keepsStates));
  const isWhole = keepsStates && review.stacks.every(({ detail }) => detail.input === "state");
  return isWhole ? { ...trimmed, detail: review.detail } : trimmed;
}

/** The same for one stack at a time, with no record of what is left out. */
export function printableStackOf(review: Review, keepsStates: boolean): (stack: Stack) => Stack {
  const printed = new Vocabulary(() =>
    review.stacks.flatMap((stack) => [...printedIn(stack.instances, stack.detail.outputs), ...driftPrintedIn(stack)]),
  );
  const cut = (stack: Stack): Stack => {
    if (keepsStates && stack.detail.input === "state") return stack;
    const instances = stack.instances.map((instance) => printableInstance(instance, printed));
    const outputs = stack.detail.outputs.map((output) => withBoth(output, printableOutput(output)));
    return withForecasts({ ...stack, instances, detail: { ...stack.detail, outputs } }, (forecast) =>
      printableForecast(forecast, printed),
    );
  };
  return (stack) => withoutUnmarkedValues(cut(stack));
}
