import { useCallback } from "react";
import { visible } from "../../report/phrase.ts";
import { useChecklist } from "../review/Ticks.tsx";
import { useChoices } from "../state/choices.ts";
import { useAnswer, useStack } from "../state/use-answer.ts";
import type { Scope } from "./options.ts";

const MOST_CAUSES = 200;

export interface NamedScope {
  scope: Scope;
  label: string;
  /** Its name on a button. */
  offer: string;
}

export function onlyResourceLabel(address: string): string {
  return `Only ${visible(address)}, with its chain`;
}

/** The parts of the open stack that can be shared alone, and those among them that the reader is looking at. */
export function useScopes(): { all: NamedScope[]; ofSelection: NamedScope[] } {
  const { index, names } = useStack();
  const selection = useChoices((choices) => choices.selection ?? -1);
  const filtered = useChoices((choices) => choices.cause ?? choices.filters.causes[0]);
  const change = useChecklist().list.changes.get(selection);
  const titles = useAnswer(useCallback((queries) => queries.causeTitles(index), [index])) ?? [];
  const address = change && "address" in change.on ? change.on.address : names[selection];
  const resources = address
    ? [{ scope: { address }, label: onlyResourceLabel(address), offer: "One resource's chain" }]
    : [];
  const inSight = filtered ?? change?.causes[0] ?? titles[0]?.id;
  const causes = titles
    .filter(({ id }, position) => position < MOST_CAUSES || id === inSight)
    .map(({ id, title }) => ({ scope: { cause: id }, label: `Only the cause: ${visible(title)}`, offer: "One cause" }));
  return {
    all: [...resources, ...causes],
    ofSelection: [...causes.filter(({ scope }) => scope.cause === inSight), ...resources],
  };
}
