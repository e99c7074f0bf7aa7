import { unique } from "../../model/collections.ts";
import type { Folds } from "../../query/graph/fold.ts";
import { NO_WHAT_IF, type WhatIf } from "../../query/lenses/scope.ts";
import { targetAddress } from "../../query/lenses/targets.ts";
import type { Summary, ViewFilters } from "../worker/protocol.ts";

/** The choices that a link restores. */
export interface View {
  /** Missing on the overview of several stacks. */
  stack?: number;
  lens: string;
  selection?: number;
  /** The id of a cause that is selected in place of an instance. */
  cause?: string;
  filters: ViewFilters;
  whatIf: WhatIf;
}

export const NO_FILTERS: ViewFilters = { text: "", actions: [], modules: [], providers: [], causes: [] };

export const FACETS = { actions: "action", modules: "module", providers: "provider", causes: "cause" } as const;
export type Facet = keyof typeof FACETS;
const FACET_PARAMETERS = Object.entries(FACETS) as [Facet, string][];

export function isFiltered(filters: ViewFilters): boolean {
  return Object.values(filters).some((filter) => filter.length > 0);
}

/** How a stack first appears. */
export function openingView({ stacks }: Summary, stack: number | undefined): View {
  const summary = stacks[stack ?? -1];
  const lens = summary?.lenses[0]?.id ?? "";
  return { stack: summary?.index, lens, selection: summary?.firstSelection, filters: NO_FILTERS, whatIf: NO_WHAT_IF };
}

function addWhatIf(parameters: URLSearchParams, { addresses, exclude, destroy, cause }: WhatIf): void {
  for (const address of addresses) parameters.append(exclude ? "exclude" : "target", address);
  if (destroy) parameters.set("destroy", "1");
  if (cause !== undefined) parameters.set("for", cause);
}

/** The addresses end up in a command to copy, so a link gets the same check as what is typed. */
function whatIfFrom(parameters: URLSearchParams): WhatIf {
  const exclude = parameters.has("exclude") && !parameters.has("target");
  return {
    addresses: unique(parameters.getAll(exclude ? "exclude" : "target").flatMap((text) => targetAddress(text) ?? [])),
    exclude,
    destroy: parameters.get("destroy") === "1",
    cause: parameters.get("for") ?? undefined,
  };
}

export function viewToParameters(view: View, { stacks }: Summary, folds: Folds = {}): URLSearchParams {
  const { stack, lens, selection, cause, filters, whatIf } = view;
  const parameters = new URLSearchParams();
  if (stack === undefined) return parameters;
  const address = stacks[stack]?.names[selection ?? -1];
  if (stacks.length > 1) parameters.set("stack", String(stack));
  parameters.set("lens", lens);
  parameters.set("select", address ?? "");
  if (cause !== undefined) parameters.set("why", cause);
  for (const [group, isOpen] of Object.entries(folds)) parameters.append(isOpen ? "open" : "fold", group);
  if (filters.text) parameters.set("text", filters.text);
  for (const [facet, name] of FACET_PARAMETERS) for (const value of filters[facet]) parameters.append(name, value);
  addWhatIf(parameters, whatIf);
  return parameters;
}

/** A parameter that names nothing in this review is passed over. */
export function viewFromParameters(parameters: URLSearchParams, summary: Summary): View {
  const view = openingView(summary, summary.stacks.length === 1 ? 0 : Number(parameters.get("stack") ?? -1));
  const stack = summary.stacks[view.stack ?? -1];
  if (!stack) return view;
  const selection = stack.names.indexOf(parameters.get("select") ?? "");
  const isEmpty = parameters.get("select") === "" || parameters.has("why");
  const filters = { ...NO_FILTERS, text: parameters.get("text") ?? "" };
  for (const [facet, name] of FACET_PARAMETERS) filters[facet] = parameters.getAll(name);
  // Released links call the Source lens by its first name.
  const wanted = parameters.get("lens")?.replace(/^edits$/, "source");
  return {
    stack: stack.index,
    lens: stack.lenses.find((lens) => lens.id === wanted)?.id ?? view.lens,
    selection: selection >= 0 ? selection : isEmpty ? undefined : view.selection,
    cause: (selection < 0 && parameters.get("why")) || undefined,
    filters,
    whatIf: whatIfFrom(parameters),
  };
}

/** The groups of the graph that the sender had opened or folded. */
export function foldsFromParameters(parameters: URLSearchParams): Folds {
  const groups = (name: string): [string, boolean][] =>
    parameters.getAll(name).map((group) => [group, name === "open"]);
  return Object.fromEntries([...groups("open"), ...groups("fold")]);
}
