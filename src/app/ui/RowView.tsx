import type { ReactNode } from "react";
import type { Row } from "../../report/answers.ts";
import { formatCount, visible } from "../../report/phrase.ts";
import { explain, useChoices } from "../state/choices.ts";
import { useStack } from "../state/use-answer.ts";
import { ActionMark } from "./Action.tsx";
import { Icon } from "./Icon.tsx";

interface RowProps {
  row: Row;
  /** Given where the row can open to its instances. */
  fold?: { isOpen: boolean; toggle(): void };
}

export function RowView({ row, fold }: RowProps): ReactNode {
  const { names } = useStack();
  const isSelected = useChoices(({ selection }) => selection !== undefined && row.instances.includes(selection));
  const [first = 0] = row.instances;
  const size = row.instances.length;
  const modules = row.modules.map((module) => `${visible(module)} › `).join("");
  const count = <span className="text-muted text-xs tabular-nums">×{formatCount(size)}</span>;
  return (
    <div
      className={`flex h-7 items-center rounded-lg ${isSelected && !fold?.isOpen ? "bg-accent-soft" : "hover:bg-inset"}`}
    >
      <button
        type="button"
        aria-current={isSelected}
        title={size === 1 ? visible(names[first] ?? "") : modules + visible(row.label)}
        className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-lg px-1.5 text-left"
        onClick={() => explain(first)}
      >
        <ActionMark action={row.action} />
        <code className="flex min-w-0 whitespace-pre text-[11.5px]">
          {modules && <span className="min-w-8 shrink-[9] overflow-hidden text-ellipsis text-muted">{modules}</span>}
          <span className="overflow-hidden text-ellipsis">{visible(row.label)}</span>
        </code>
        {size > 1 && !fold && count}
      </button>
      {size > 1 && fold && (
        <button
          type="button"
          aria-expanded={fold.isOpen}
          aria-label={`${size} instances of ${visible(row.label)}`}
          className="flex h-full items-center gap-0.5 rounded-lg px-1 text-muted hover:bg-line"
          onClick={fold.toggle}
        >
          {count}
          <Icon name={fold.isOpen ? "down" : "right"} className="size-3" />
        </button>
      )}
    </div>
  );
}
