import type { ReactNode } from "react";
import { breakablePieces } from "../../query/graph/card-size.ts";
import type { Row } from "../../report/answers.ts";
import { formatCount, visible } from "../../report/phrase.ts";
import { rowAddress } from "../../report/resource/rows.ts";
import { explain, useChoices } from "../state/choices.ts";
import { useStack } from "../state/use-answer.ts";
import { ActionMark, actionWord } from "./Action.tsx";
import { Icon } from "./Icon.tsx";
import { Breakable } from "./PhraseView.tsx";

interface RowProps {
  row: Row;
  /** Given where the row can open to its instances. */
  fold?: { isOpen: boolean; toggle(): void };
  /** Stands at its end. */
  children?: ReactNode;
}

/** When room is short it wraps, so that neither the type nor the name is cut. */
function Label({ label }: { label: string }): ReactNode {
  const [, type = "", name = ""] = /^((?:data\.)?[^.]*\.?)(.*)$/s.exec(label) ?? [];
  return (
    <code className="wrap-anywhere line-clamp-4 text-[11.5px] leading-4">
      <span>
        <Breakable pieces={breakablePieces(type)} />
      </span>
      <wbr />
      <span className="font-semibold">
        <Breakable pieces={breakablePieces(name)} />
      </span>
    </code>
  );
}

export function RowView({ row, fold, children }: RowProps): ReactNode {
  const { names } = useStack();
  const isSelected = useChoices(({ selection }) => selection !== undefined && row.instances.includes(selection));
  const [first = 0] = row.instances;
  const size = row.instances.length;
  const modules = row.modules.map(visible).join(" › ");
  const count = <span className="text-muted text-xs tabular-nums">×{formatCount(size)}</span>;
  return (
    <div
      className={`flex min-h-7 items-center rounded-lg ${isSelected && !fold?.isOpen ? "bg-accent-soft" : "hover:bg-inset"}`}
    >
      <button
        type="button"
        aria-current={isSelected}
        aria-label={`${actionWord(row.action)} ${visible(rowAddress(row))}${size > 1 ? ` ×${size}` : ""}`}
        title={size === 1 ? visible(names[first] ?? "") : visible(rowAddress(row))}
        className="flex min-w-0 flex-1 items-center gap-2 self-stretch rounded-lg px-1.5 py-1 text-left"
        onClick={() => explain(first)}
      >
        <ActionMark action={row.action} />
        <span className="min-w-0 flex-1">
          {modules && <span className="block truncate text-[10.5px] text-muted leading-3.5">{modules} </span>}
          <Label label={visible(row.label)} />
        </span>
        {size > 1 && !fold && count}
      </button>
      {size > 1 && fold && (
        <button
          type="button"
          aria-expanded={fold.isOpen}
          aria-label={`${size} instances of ${visible(row.label)}`}
          className="flex items-center gap-0.5 self-stretch rounded-lg px-1 text-muted hover:bg-line"
          onClick={fold.toggle}
        >
          {count}
          <Icon name={fold.isOpen ? "down" : "right"} className="size-3" />
        </button>
      )}
      {children}
    </div>
  );
}
