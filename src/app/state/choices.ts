import { create } from "zustand";
import type { Folds } from "../../query/graph/fold.ts";
import { NO_WHAT_IF } from "../../query/lenses/scope.ts";
import { type Facet, NO_FILTERS, type View } from "./view.ts";

/** The one pane in sight on a narrow screen. */
export type Pane = "answer" | "graph" | "why";

export interface Choices extends View {
  /** The graph's groups, by lens. */
  folds: Readonly<Record<string, Folds>>;
  /** The list's causes and rows that the reader opened or closed. */
  openItems: Folds;
  pane: Pane;
  /** Where Back and Forward stand: this step, and the last one that Forward can reach. */
  step: number;
  lastStep: number;
}

interface HistoryEntry {
  visit: number;
  step: number;
  view: View;
}

const UNTOUCHED = { folds: {}, openItems: {}, pane: "answer" } as const;

export const useChoices = create<Choices>(() => ({
  ...UNTOUCHED,
  lens: "",
  filters: NO_FILTERS,
  whatIf: NO_WHAT_IF,
  step: 0,
  lastStep: 0,
}));

/** Tells this review's history entries from those of a review that was open before. */
let visit = 0;

export function currentView(): View {
  const { stack, lens, selection, filters, whatIf } = useChoices.getState();
  return { stack, lens, selection, filters, whatIf };
}

// The URL stays as it is, so that no address from a plan lands in the browser's list of visited pages.
function entry(): HistoryEntry {
  return { visit, step: useChoices.getState().step, view: currentView() };
}

function apply(change: Partial<Choices>): void {
  const leavesStack = "stack" in change && change.stack !== useChoices.getState().stack;
  useChoices.setState(leavesStack ? { ...UNTOUCHED, ...change } : change);
}

export function startChoices(view: View): void {
  visit = Math.random();
  useChoices.setState({ ...UNTOUCHED, ...view, step: 0, lastStep: 0 });
  history.replaceState(entry(), "");
}

/** A change that Back undoes. */
export function navigate(change: Partial<View>): void {
  const view = currentView();
  if (JSON.stringify({ ...view, ...change }) === JSON.stringify(view)) return;
  const step = useChoices.getState().step + 1;
  apply({ ...change, step, lastStep: step });
  history.pushState(entry(), "");
}

export function restoreFromHistory({ state }: PopStateEvent): void {
  const restored: HistoryEntry | null = state;
  if (restored?.visit === visit) apply({ ...restored.view, step: restored.step });
}

export function showPane(pane: Pane): void {
  useChoices.setState({ pane });
}

export function select(selection: number | undefined): void {
  navigate({ selection });
}

/** Selects, and on a narrow screen turns to the explanation. */
export function explain(instance: number): void {
  select(instance);
  showPane("why");
}

export function toggleFilter(facet: Facet, value: string): void {
  const { filters } = useChoices.getState();
  const values = filters[facet].includes(value)
    ? filters[facet].filter((v) => v !== value)
    : [...filters[facet], value];
  navigate({ filters: { ...filters, [facet]: values } });
}

export function filterByText(text: string): void {
  navigate({ filters: { ...useChoices.getState().filters, text } });
}

export function setGroupOpen(group: string, open: boolean): void {
  useChoices.setState(({ folds, lens }) => ({ folds: { ...folds, [lens]: { ...folds[lens], [group]: open } } }));
}

export function setItemOpen(key: string, open: boolean): void {
  useChoices.setState(({ openItems }) => ({ openItems: { ...openItems, [key]: open } }));
}
