import { type ReactNode, useState } from "react";
import { type ForecastRow, MAY_FOLLOW, type StackForecast } from "../../report/forecast/index.ts";
import { formatCount } from "../../report/phrase.ts";
import { ActionMark } from "../ui/Action.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Name, PhraseView, renderEach } from "../ui/PhraseView.tsx";
import { ChainView } from "./ChainView.tsx";

interface Props {
  forecast: StackForecast;
  /** Shows a row's chain somewhere else, and says whether it could. Otherwise the row opens in place. */
  onChoose?(row: ForecastRow): boolean;
}

function RowView({ row, onChoose }: { row: ForecastRow; onChoose: Props["onChoose"] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={isOpen}
        className="-mx-1.5 flex w-[calc(100%+0.75rem)] items-start gap-2 rounded-lg px-1.5 py-1 text-left hover:bg-inset"
        onClick={() => onChoose?.(row) || setOpen(!isOpen)}
      >
        <span className="mt-px">
          <ActionMark action={row.action} />
        </span>
        <span className="wrap-anywhere min-w-0 flex-1">
          <span className="font-medium">
            <Name text={row.label} />
          </span>
          {row.count > 1 && ` ×${formatCount(row.count)}`}{" "}
          <span className="text-muted">
            <PhraseView phrase={row.text} withLinks={false} />
          </span>
        </span>
        <Icon name={isOpen ? "down" : "right"} className="mt-1 size-3 shrink-0 text-muted" />
      </button>
      {isOpen && (
        <div className="mt-1 mb-2">
          <ChainView chain={row.chain} />
        </div>
      )}
    </div>
  );
}

/** The changes that a stack's next plan will have. Each opens to its chain. */
export function ForecastView({ forecast: { rows, mayFollow, caveats }, onChoose }: Props): ReactNode {
  const list = (items: ForecastRow[]): ReactNode => (
    <Some items={items} first={8} render={(row) => <RowView row={row} onChoose={onChoose} />} />
  );
  return (
    <>
      {list(rows)}
      {mayFollow.length > 0 && <p className="mt-1.5 text-muted text-xs">{MAY_FOLLOW}:</p>}
      {list(mayFollow)}
      {renderEach(caveats, (caveat) => (
        <p className="text-muted text-xs">
          <PhraseView phrase={caveat} />
        </p>
      ))}
    </>
  );
}
