import { compareText, groupBy, unique } from "../../model/collections.ts";
import type { Instance, Output, Stack } from "../../model/review.ts";
import { holdsSecret } from "../../model/shown-shape.ts";
import { isChange } from "../../query/actions.ts";
import { driftOf, isRealDrift, realDriftOf } from "../../query/instance-differences.ts";
import { moduleCallOf } from "../../query/search.ts";
import { indexOf } from "../../query/stack-index.ts";
import { differences } from "../../query/values/compare.ts";
import { valueText } from "../../query/values/value-text.ts";
import type { Phrase, Section } from "../answers.ts";
import { outputOrigins } from "../lenses/unknown-origins.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { rowsOf } from "../rows.ts";
import { toolName } from "../sentences/action.ts";
import { briefChange, changeArrow } from "../sentences/change.ts";
import { nameOf } from "../sentences/names.ts";

type Item = Section["items"][number];

/** Past this many, drifted instances are listed without their differences. */
const MAX_DRIFT_DETAILED = 30;
const MAX_DETAILS = 3;
const VALUE_WIDTH = 60;

const POSTPONED = new Map([
  ["instance_count_unknown", "the number of its instances is unknown"],
  ["resource_config_unknown", "its arguments are unknown"],
  ["provider_config_unknown", "its provider's settings are unknown"],
  ["absent_prereq", "something that it needs does not exist yet"],
  ["deferred_prereq", "something that it depends on is postponed"],
  ["unknown", "the plan gives no reason"],
]);
const CHECK_STATUS = new Map([
  ["fail", "fails"],
  ["error", "could not be evaluated"],
  ["unknown", "is not decided until apply"],
]);

function section(title: string, items: Item[]): Section[] {
  return items.length > 0 ? [{ title, items }] : [];
}

function outputChange({ action, before, after }: Output): Phrase {
  if (action === "delete") return say` is removed`;
  if (action === "create") return say` = ${{ value: valueText(after, VALUE_WIDTH) }}`;
  const change = briefChange(differences(before, after));
  return change ? say`: ${change}` : say` changes${holdsSecret(after) && " (sensitive)"}`;
}

function outputItem(stack: Stack, output: Output): Item {
  const sources = unique(output.sources ?? []).flatMap((position) => {
    const { instances = [], path = [] } = stack.detail.sources[position] ?? {};
    return instances.map((instance) => ({ instance, path }));
  });
  const names = sources.slice(0, MAX_DETAILS).map(({ instance, path }) => nameOf(stack, instance, "", path));
  const more = sources.length > names.length ? [`${sources.length - names.length} more`] : [];
  const details =
    names.length > 0 ? [say`from ${listOf([...names, ...more])}`, ...outputOrigins(stack, output)] : undefined;
  return { text: say`${code(output.name)}${outputChange(output)}`, details };
}

/** Drift with no difference to show lies in values that are masked or withheld. */
export function hasDrifted(instance: Instance): boolean {
  if (!instance.detail.drift) return false;
  const found = driftOf(instance);
  return found.length === 0 || found.some(isRealDrift);
}

/** A refresh also picks up what sibling resources did at the last apply, such as a role's attachments. */
function splitDrift(stack: Stack, shown: number[]): { drifted: number[]; idle: number[] } {
  const causing = new Set(stack.causes.flatMap(({ detail }) => (detail.kind === "drift" ? [detail.name] : [])));
  const isAllThereIs = !stack.instances.some(isChange);
  const groups = groupBy(shown, (position) => {
    const instance = stack.instances[position];
    if (!instance || !hasDrifted(instance)) return "none";
    return isAllThereIs || instance.detail.drift?.action === "delete" || causing.has(instance.address)
      ? "drifted"
      : "idle";
  });
  return { drifted: groups.get("drifted") ?? [], idle: groups.get("idle") ?? [] };
}

/** Drift that leads to no change calls for nothing, so it is listed only for a reader who looks for those resources. */
function driftSections(stack: Stack, shown: number[], filtered: boolean): Section[] {
  const { drifted, idle } = splitDrift(stack, shown);
  const items = drifted.slice(0, MAX_DRIFT_DETAILED).flatMap((position): Item[] => {
    const instance = stack.instances[position];
    if (!instance) return [];
    if (instance.detail.drift?.action === "delete") return [{ text: say`${nameOf(stack, position)} was deleted` }];
    const found = realDriftOf(instance);
    const more = found.length > MAX_DETAILS ? [say`and ${plural(found.length - MAX_DETAILS, "more difference")}`] : [];
    return [
      { text: say`${nameOf(stack, position)}`, details: [...found.slice(0, MAX_DETAILS).map(changeArrow), ...more] },
    ];
  });
  const rest = drifted.slice(MAX_DRIFT_DETAILED);
  if (rest.length > 0) items.push({ text: say`and ${rest.length} more`, rows: rowsOf(stack, rest) });
  const names = listOf(idle.map((position) => nameOf(stack, position)));
  const text = say`The refresh found other values in ${names}, but no change in this plan starts from them.`;
  return [
    ...section(`Changed outside ${toolName(stack)}`, items),
    ...section("Found by the refresh", filtered && idle.length > 0 ? [{ text }] : []),
  ];
}

function checkItems({ detail }: Stack): Item[] {
  const open = detail.checks.filter(({ status }) => status !== "pass");
  return open
    .sort((a, b) => Number(a.status === "unknown") - Number(b.status === "unknown"))
    .map(({ address, status, messages }) => ({
      text: say`${code(address)} ${CHECK_STATUS.get(status) ?? say`has the status ${code(status)}`}`,
      details: messages.map((message) => say`${{ value: valueText(message, 300) }}`),
    }));
}

function folded(stack: Stack, instances: number[], noun: string): Item[] {
  return instances.length > 0 ? [{ text: say`${plural(instances.length, noun)}`, rows: rowsOf(stack, instances) }] : [];
}

/** While the reader filters, only what belongs to the matching instances is listed. */
export function planSections(stack: Stack, shown: number[], filtered: boolean): Section[] {
  const { outputs, postponed, invocations } = stack.detail;
  const index = indexOf(stack);
  const uncaused = shown.filter((position) => {
    const instance = stack.instances[position];
    return instance && isChange(instance) && !instance.causes.some(index.cause);
  });
  const ofInstances = [
    ...section("No cause found", folded(stack, uncaused, "change")),
    ...driftSections(stack, shown, filtered),
  ];
  if (filtered) {
    const unchanged = shown.filter((position) => stack.instances[position] && !isChange(stack.instances[position]));
    return [...ofInstances, ...section("Unchanged", folded(stack, unchanged, "matching resource"))];
  }
  return [
    ...ofInstances,
    ...section("Checks", checkItems(stack)),
    ...section(
      "Postponed to a later plan",
      postponed.map(({ address, reason }) => ({
        text: say`${code(address)}: ${POSTPONED.get(reason) ?? code(reason)}`,
      })),
    ),
    ...section(
      "Actions that apply runs",
      invocations.map(({ address, trigger, event }) => ({
        text: say`${code(address)}${event !== undefined && say` on ${code(event)}`}${trigger !== undefined && say` of ${code(trigger)}`}`,
      })),
    ),
    ...section(
      "Outputs that change",
      outputs.filter(({ action }) => action !== "no-op").map((output) => outputItem(stack, output)),
    ),
  ];
}

export function stateSections(stack: Stack, shown: number[], filtered: boolean): Section[] {
  const index = indexOf(stack);
  const byModule = groupBy(shown, (position) =>
    stack.instances[position] ? moduleCallOf(stack.instances[position]) : "",
  );
  const byType = groupBy(shown, (position) => {
    const { mode = "managed", type = "" } = index.addressOf(position).resource ?? {};
    return mode === "managed" ? type : `${mode}.${type}`;
  });
  const modules = [...byModule]
    .sort(([a], [b]) => compareText(a, b))
    .map(([module, members]) => ({
      text: say`${module ? code(module) : "Root module"}: ${plural(members.length, "resource")}`,
      rows: rowsOf(stack, members),
    }));
  const types = [...byType]
    .sort(([a, first], [b, second]) => second.length - first.length || compareText(a, b))
    .map(([type, members]) => ({ text: say`${code(type)}: ${members.length}` }));
  const outputs = stack.detail.outputs.map(({ name, before, after }) => ({
    text: say`${code(name)} = ${{ value: valueText(after ?? before, VALUE_WIDTH) }}`,
  }));
  return [
    ...section("By module", modules),
    ...section("By type", types),
    ...section("Outputs", filtered ? [] : outputs),
  ];
}
