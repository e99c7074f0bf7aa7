import type { ReactNode } from "react";
import { sumOf } from "../../model/collections.ts";
import type { FindingCard, Row } from "../../report/answers.ts";
import { plural } from "../../report/phrase.ts";
import type { RelativeRows } from "../../report/resource/relatives.ts";
import { setFilters } from "../state/choices.ts";
import { NO_FILTERS } from "../state/view.ts";
import { Disclosure, Some } from "../ui/Disclosure.tsx";
import { FindingView } from "../ui/FindingView.tsx";
import { RowView } from "../ui/RowView.tsx";

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mt-5">
      <h3 className="eyebrow mb-2">{title}</h3>
      {children}
    </div>
  );
}

export function Rows({ rows, first = 8 }: { rows: Row[]; first?: number }): ReactNode {
  return <Some items={rows} first={first} render={(row) => <RowView row={row} />} />;
}

export function FindingsPart({ findings }: { findings: FindingCard[] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <Part title="Look before you apply">
      <div className="space-y-2">
        {findings.map((finding) => (
          <FindingView key={finding.id} finding={finding} />
        ))}
      </div>
    </Part>
  );
}

export function RelativesPart({ title, relatives }: { title: string; relatives: RelativeRows }): ReactNode {
  const { direct, further, byBlock } = relatives;
  const doubtful = sumOf(byBlock, ({ instances }) => instances.length);
  if (direct.length + further.length + doubtful === 0) return null;
  return (
    <Part title={title}>
      <Rows rows={direct} />
      {further.length > 0 && <p className="mt-1.5 text-muted text-xs">By way of those:</p>}
      <Rows rows={further} />
      {doubtful > 0 && (
        <Disclosure title={`${plural(doubtful, "resource")}, only by block`} startsOpen={direct.length === 0}>
          <p className="mb-1 text-muted text-xs">
            Terraform orders whole blocks. This input does not show which of their instances are really involved.
          </p>
          <Rows rows={byBlock} />
        </Disclosure>
      )}
    </Part>
  );
}

/** Stands at the top of the pane while a filter is set, since an explanation always tells the whole story. */
export function FilterNote({ isHidden }: { isHidden: boolean }): ReactNode {
  return (
    <p
      data-tone="warning"
      className={`shrink-0 px-4 py-1.5 text-xs ${isHidden ? "bg-tone-soft" : "bg-inset text-muted"}`}
    >
      {isHidden
        ? "The filter hides this in the list and the graph. "
        : "This explanation also names what the filter hides."}
      {isHidden && (
        <button type="button" className="link" onClick={() => setFilters(NO_FILTERS)}>
          Remove the filter
        </button>
      )}
    </p>
  );
}

export function Scroller({ children }: { children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="px-4 pb-8 tall:min-h-0 tall:flex-1 tall:overflow-y-auto -outline-offset-2">
      {children}
    </div>
  );
}
