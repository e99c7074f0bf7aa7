import type { ReactNode } from "react";
import { visible } from "../../report/phrase.ts";
import { setFilters, toggleFilter, useChoices } from "../state/choices.ts";
import { FACETS, type Facet, isFiltered, NO_FILTERS } from "../state/view.ts";
import { actionWord } from "../ui/Action.tsx";
import { Icon } from "../ui/Icon.tsx";

export function filterLabel(facet: Facet, value: string): string {
  if (facet === "actions") return actionWord(value);
  if (facet === "causes") return "one cause";
  return visible(value) || "root module";
}

function Chip({ label, remove }: { label: string; remove(): void }): ReactNode {
  return (
    <button
      type="button"
      aria-label={`Remove the filter ${label}`}
      className="flex max-w-full items-center gap-1 rounded-full bg-accent-soft py-0.5 pr-1.5 pl-2.5 font-medium text-accent"
      onClick={remove}
    >
      <span className="truncate">{label}</span>
      <Icon name="close" className="size-3" />
    </button>
  );
}

/** Stays in sight, so that a filtered answer is never taken for the whole. */
export function ActiveFilters(): ReactNode {
  const filters = useChoices((choices) => choices.filters);
  if (!isFiltered(filters)) return null;
  return (
    <div className="flex flex-wrap items-center gap-1.5 border-line border-b px-3.5 py-2 text-xs">
      <span className="text-muted">Showing only</span>
      {filters.text && (
        <Chip label={`“${visible(filters.text)}”`} remove={() => setFilters({ ...filters, text: "" })} />
      )}
      {(Object.keys(FACETS) as Facet[]).flatMap((facet) =>
        filters[facet].map((value) => (
          <Chip key={facet + value} label={filterLabel(facet, value)} remove={() => toggleFilter(facet, value)} />
        )),
      )}
      <button type="button" className="link ml-auto" onClick={() => setFilters(NO_FILTERS)}>
        Show all
      </button>
    </div>
  );
}
