import { type ReactNode, useCallback, useState } from "react";
import { filterLabel } from "../answer/ActiveFilters.tsx";
import { toggleFilter, useChoices } from "../state/choices.ts";
import { useAnswer, useStack } from "../state/use-answer.ts";
import { FACETS, isFiltered } from "../state/view.ts";
import { Some } from "../ui/Disclosure.tsx";
import { Icon } from "../ui/Icon.tsx";

function Facets(): ReactNode {
  const { index } = useStack();
  const filters = useChoices((choices) => choices.filters);
  const facets = useAnswer(useCallback((queries) => queries.facets(index), [index]));
  return (["actions", "modules", "providers"] as const).map((facet) => (
    <fieldset key={facet} className="min-w-0">
      <legend className="eyebrow mb-1">{FACETS[facet]}</legend>
      <Some
        items={facets?.[facet] ?? []}
        first={12}
        render={(value) => (
          <label className="flex cursor-pointer items-center gap-2 rounded-md px-1 py-0.5 hover:bg-inset">
            <input
              type="checkbox"
              className="accent-accent"
              checked={filters[facet].includes(value)}
              onChange={() => toggleFilter(facet, value)}
            />
            <span className="wrap-anywhere">{filterLabel(facet, value)}</span>
          </label>
        )}
      />
    </fieldset>
  ));
}

export function FilterMenu(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isSet = useChoices((choices) => isFiltered(choices.filters));
  return (
    <>
      <button type="button" popoverTarget="filters" className={`button ${isSet ? "border-accent text-accent" : ""}`}>
        <Icon name="filter" />
        <span className="max-sm:sr-only">Filter</span>
      </button>
      <div
        id="filters"
        popover="auto"
        className="floating inset-auto top-12 right-3 max-h-[80dvh] w-72 space-y-3 p-3.5"
        onToggle={({ newState }) => setOpen(newState === "open")}
      >
        {isOpen && <Facets />}
      </div>
    </>
  );
}
