import { create } from "zustand";
import { sameJson } from "../../model/collections.ts";
import type { Folds } from "../../query/graph/fold.ts";
import { NO_WHAT_IF } from "../../query/lenses/scope.ts";
import type { ViewFilters } from "../worker/protocol.ts";
import { type Facet, NO_FILTERS, type View } from "./view.ts";

/** The one pane in sight on a narrow screen. */
export type Pane = "answer" | "graph" | "why";

const NARROW = "(width < 64rem)";

export interface Choices extends View {
  /** The graph's groups, by lens. */
  folds: Readonly<Record<string, Folds>>;
  /** The list's causes and rows that the reader opened or closed. */
  openItems: Folds;
  pane: Pane;
  /** The start page is in sight, and the review waits behind it. */
  isAtStart: boolean;
  /** The filters were just changed, so the selection moves if they hide it. */
  isRefiltered: boolean;
  /** A search result whose row the list has yet to open. */
  sought?: number;
  /** Where Back and Forward stand: this step, and the last one that Forward can reach. */
  step: number;
  lastStep: number;
}

interface HistoryEntry {
  visit: number;
  /** How many of the visit's translations its view has been through. */
  translated: number;
  step: number;
  view: View;
  pane: Pane;
}

const UNTOUCHED = { folds: {}, openItems: {}, pane: "answer", isAtStart: false, isRefiltered: false } as const;

export const useChoices = create<Choices>(() => ({
  ...UNTOUCHED,
  lens: "",
  filters: NO_FILTERS,
  whatIf: NO_WHAT_IF,
  step: 0,
  lastStep: 0,
}));

/** Tells this review's history entries from those of a review that was open before. */
let visit = { id: 0, hash: "", translations: [] as ((view: View) => View)[] };

/** How each stack of this review was left. */
const left = new Map<number | undefined, { view: View; opened: Pick<Choices, "folds" | "openItems"> }>();

export function currentView(): View {
  const { stack, lens, selection, cause, filters, whatIf } = useChoices.getState();
  return { stack, lens, selection, cause, filters, whatIf };
}

export function currentFolds(): Folds {
  const { folds, lens } = useChoices.getState();
  return folds[lens] ?? {};
}

// The URL stays as it is, so that no address from a plan lands in the browser's list of visited pages.
function entry(): HistoryEntry {
  const { step, pane } = useChoices.getState();
  return { visit: visit.id, translated: visit.translations.length, step, view: currentView(), pane };
}

function apply(change: Partial<Choices>): void {
  const { stack, folds, openItems } = useChoices.getState();
  const leavesStack = "stack" in change && change.stack !== stack;
  if (leavesStack) left.set(stack, { view: currentView(), opened: { folds, openItems } });
  useChoices.setState(leavesStack ? { ...UNTOUCHED, ...left.get(change.stack)?.opened, ...change } : change);
}

/** The view of a stack that the reader has been in: the present one, or the one that it was left with. */
export function viewLeftIn(stack: number): View | undefined {
  return stack === useChoices.getState().stack ? currentView() : left.get(stack)?.view;
}

/** A link has a history entry of its own. A file gets one here, so that Back leads to the start page. */
export function startChoices(view: View, folds: Folds, isFromLink: boolean): void {
  // Left in place, an earlier link would come back on reload.
  if (!isFromLink) history.pushState(null, "", location.pathname + location.search);
  left.clear();
  visit = { id: Math.random(), hash: location.hash, translations: [] };
  const start = { cause: undefined, sought: undefined, step: 0, lastStep: 0 };
  useChoices.setState({ ...UNTOUCHED, ...start, ...view, folds: { [view.lens]: folds } });
  history.replaceState(entry(), "");
}

/** The same plans from other inputs: the view stays, and so do the steps that Back returns to. */
export function continueChoices(translate: (view: View) => View): void {
  const others = [...left.values()];
  left.clear();
  for (const { view, opened } of others) left.set(translate(view).stack, { view: translate(view), opened });
  visit.translations.push(translate);
  useChoices.setState({ cause: undefined, ...translate(currentView()), sought: undefined, isAtStart: false });
  history.replaceState(entry(), "");
}

/** Takes a link that was not opened out of the address bar. */
export function restoreAddress(): void {
  if (location.hash !== visit.hash) history.replaceState(entry(), "", location.pathname + location.search + visit.hash);
}

/** A change that Back undoes. One thing is selected at a time: an instance or a cause. */
export function navigate(wanted: Partial<View & { pane: Pane }>): void {
  const { pane, step } = useChoices.getState();
  const change = {
    ...("selection" in wanted && { cause: undefined }),
    ...wanted,
    ...(wanted.cause !== undefined && { selection: undefined }),
    pane: (matchMedia(NARROW).matches && wanted.pane) || pane,
  };
  const before = { ...currentView(), pane };
  if (sameJson({ ...before, ...change }, before)) return;
  apply({ ...change, step: step + 1, lastStep: step + 1 });
  history.pushState(entry(), "");
}

export function restoreFromHistory({ state }: PopStateEvent): void {
  const restored: HistoryEntry | null = state;
  const since = visit.translations.slice(restored?.translated);
  if (restored?.visit === visit.id)
    apply({
      ...since.reduce((view, translate) => translate(view), restored.view),
      step: restored.step,
      pane: restored.pane,
      isAtStart: false,
    });
  // Another fragment is another link, which is about to be opened.
  else if (location.hash === visit.hash || location.hash === "") useChoices.setState({ isAtStart: true });
}

export function showStartPage(isAtStart: boolean): void {
  useChoices.setState({ isAtStart });
  history.pushState(isAtStart ? null : entry(), "", location.pathname + location.search + visit.hash);
}

export function showPane(pane: Pane): void {
  navigate({ pane });
}

export function select(selection: number | undefined): void {
  navigate({ selection });
}

/** Selects, and on a narrow screen turns to the explanation. */
export function explain(selection: number): void {
  navigate({ selection, pane: "why" });
}

export function explainCause(cause: string): void {
  navigate({ cause, pane: "why" });
}

export function setFilters(filters: ViewFilters): void {
  navigate({ filters });
  useChoices.setState({ isRefiltered: true });
}

/** Ends a change of filters. Back undoes the filters and the new selection together. */
export function settleSelection(change: Pick<View, "selection" | "cause">): void {
  useChoices.setState({ ...change, isRefiltered: false });
  history.replaceState(entry(), "");
}

export function toggleFilter(facet: Facet, value: string): void {
  const { filters } = useChoices.getState();
  const values = filters[facet].includes(value)
    ? filters[facet].filter((v) => v !== value)
    : [...filters[facet], value];
  setFilters({ ...filters, [facet]: values });
}

export function setGroupsOpen(groups: Folds): void {
  useChoices.setState(({ folds, lens }) => ({ folds: { ...folds, [lens]: { ...folds[lens], ...groups } } }));
}

export function setItemsOpen(items: Folds): void {
  useChoices.setState(({ openItems }) => ({ openItems: { ...openItems, ...items } }));
}
