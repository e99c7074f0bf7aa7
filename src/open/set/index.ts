// A review as a function of a set of inputs.

import { itemsOf, type StackInputs } from "../../model/input-set.ts";
import type { InputFile } from "../../model/plan.ts";
import type { Refusal } from "../../model/refusal.ts";
import type { Review } from "../../model/review.ts";
import type { Opened } from "../combine.ts";
import type { Input, OpenOptions } from "../input.ts";
import { openInputs } from "../inputs.ts";
import { applySettings, settingsAmong } from "../settings/index.ts";
import { Shelf, useOf } from "./companions.ts";
import { inputOf, nothingToRead } from "./inputs.ts";
import { distinctNames } from "./names.ts";
import { type FoundPlan, type OpenSet, sortItems } from "./sorting.ts";
import { successionIn } from "./succession.ts";

export type { OpenSet } from "./sorting.ts";

/** What became of an item that no stack uses. */
export interface Unused {
  item: string;
  why: "same-plan" | "older-plan" | "unreadable" | "no-match";
  refusal?: Refusal;
}

export interface OpenedSet extends Opened {
  /** By stack. */
  uses: StackInputs[];
  unused: Unused[];
  /** By item: what went wrong with a part of it, such as a checkout's history. */
  problems: Map<string, Refusal>;
  /** Applies the team's settings to a review of one plan that stands in for a stack. */
  withSettings(review: Review, stack: number): Review;
}

export async function openSet({ items, names }: OpenSet, options: OpenOptions = {}): Promise<OpenedSet> {
  const sorted = await sortItems(items);
  if (sorted.plans.length === 0) throw nothingToRead(sorted);
  const { current, previous, replaced } = await successionIn(sorted.plans);
  const shelf = new Shelf(sorted, items);
  const found = new Map<Input, FoundPlan>(current.map((one) => [inputOf(one, current, shelf), one]));
  // A log that also prints its plan gives way to a better form of that plan, and still tells how apply went.
  const logs = [...sorted.logs, ...[...replaced].flatMap(([one, { isSame }]) => (isSame ? one : []))];
  const planOf = (input?: Input): FoundPlan | undefined => input && found.get(input.outer ?? input);
  const keyOf = (input: Input | undefined, position: number): string =>
    `${planOf(input)?.item.id} ${input?.file.name} ${position}`;
  const opened = await openInputs([...found.keys()], options, {
    name(parts) {
      // The stacks of a review that someone sent have their names already.
      const all = parts.flatMap(({ review, input, companions = [] }) =>
        review.stacks
          .slice(0, companions.length)
          .map((stack, at) => ({ stack, root: companions[at]?.root, chosen: names[keyOf(input, at)] })),
      );
      const own = distinctNames(
        all.map(({ stack }) => stack),
        all.map(({ root }) => root),
      );
      for (const [at, { stack, chosen }] of all.entries()) stack.detail.name = chosen ?? own[at] ?? stack.detail.name;
    },
    passedOver: sorted.passedOver,
    logs: logs.map(({ file, item }) => ({ file, isPicked: item.files[0] === file })),
    previous: [...new Set(previous.values())].map(({ file }) => ({ file })),
  });

  const settings = [
    ...sorted.settings,
    ...opened.settings.map((file) => ({ file, item: undefined, isEarlier: false })),
  ];
  const team = settingsAmong(
    settings.filter(({ isEarlier }) => !isEarlier).map(({ file }) => file),
    settings.filter(({ isEarlier }) => isEarlier).map(({ file }) => file),
  );
  const teamFile = sorted.settings.find(({ file }) => file === team?.from);
  const uses = opened.origins.map(({ input, position, companions, log }): StackInputs => {
    const plan = planOf(input);
    const [before, applied] = [plan && previous.get(plan), logs.find(({ file }) => file === log)];
    return {
      key: keyOf(input, position),
      plan: plan && useOf(plan),
      ...companions?.uses,
      settings: teamFile && useOf(teamFile),
      log: applied && useOf(applied),
      previous: before && useOf(before),
    };
  });

  const rootsOf = (at: number): string[] => {
    const { companions, input } = opened.origins[at] ?? {};
    return [companions?.root ?? [], input?.stackName ?? input?.file.name ?? []].flat();
  };

  const refusals = new Map([
    ...shelf.refusals,
    ...logs.flatMap(({ file, item }) =>
      [opened.refusals.get(file) ?? []].flat().map((refusal) => [item.id, refusal] as const),
    ),
  ]);
  const taken = [
    ...uses.flatMap(({ plan, log, previous: before }) => [plan?.item, log?.item, before?.item]),
    ...sorted.settings.map(({ item }) => item.id),
  ];
  const appliedEarlier = logs.flatMap(({ file, item }) => (opened.previous?.logs.includes(file) ? item.id : []));
  const used = new Set([...shelf.used, ...taken, ...appliedEarlier]);
  const unused = items
    .filter(({ id }) => !used.has(id))
    .map(({ id }): Unused => {
      const plan = sorted.plans.find(({ item }) => item.id === id);
      const [way, refusal] = [plan && replaced.get(plan), (plan && opened.refusals.get(plan.file)) ?? refusals.get(id)];
      return way
        ? { item: id, why: way.isSame ? "same-plan" : "older-plan" }
        : { item: id, why: plan ? "unreadable" : "no-match", refusal };
    });
  return {
    ...opened,
    review: team ? applySettings(opened.review, { ...team, rootsOf }) : opened.review,
    withSettings: (review, stack) =>
      team ? applySettings(review, { ...team, rootsOf: () => rootsOf(stack) }) : review,
    uses,
    unused,
    problems: refusals,
  };
}

/** Opens files and folders that came together. A file in a folder is named by its path. */
export const openFiles = (files: InputFile[], options: OpenOptions = {}): Promise<OpenedSet> =>
  openSet({ items: itemsOf(files), names: {} }, options);
