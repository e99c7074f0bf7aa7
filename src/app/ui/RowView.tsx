import { type ReactNode, useState } from "react";
import { formatKey, parseAddress } from "../../model/address.ts";
import { breakablePieces } from "../../query/graph/card-size.ts";
import type { Row } from "../../report/answers.ts";
import { formatCount, visible } from "../../report/phrase.ts";
import { rowAddress } from "../../report/rows.ts";
import { explain, useChoices } from "../state/choices.ts";
import { useStack } from "../state/use-answer.ts";
import { ActionMark, actionWord } from "./Action.tsx";
import { Some } from "./Disclosure.tsx";
import { Icon } from "./Icon.tsx";
import { Breakable } from "./PhraseView.tsx";

interface RowProps {
  row: Row;
  /** Given where the caller lists the instances of an open row. Otherwise the row does. */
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

/** What tells an instance from the others in its row: its keys, and those of its modules. */
function keysOf(name: string): string {
  const { modules = [], resource } = parseAddress(name) ?? {};
  if (!resource) return name;
  const keyed = modules.filter((step) => step.key !== undefined);
  return [...keyed, resource].map((step) => step.name + formatKey(step.key)).join(" › ");
}

/** One instance under its open row. */
export function InstanceView({ instance, children }: { instance: number; children?: ReactNode }): ReactNode {
  const name = useStack().names[instance] ?? "";
  const isSelected = useChoices(({ selection }) => selection === instance);
  return (
    <div className="ml-4 flex items-center border-line border-l pl-2.5">
      <button
        type="button"
        aria-current={isSelected}
        title={visible(name)}
        className={`min-h-7 min-w-0 flex-1 rounded-lg px-2 py-1 text-left ${isSelected ? "bg-accent-soft" : "hover:bg-inset"}`}
        onClick={() => explain(instance)}
      >
        <code className="wrap-anywhere line-clamp-3 text-[11.5px] leading-4">{visible(keysOf(name))}</code>
      </button>
      {children}
    </div>
  );
}

export function RowView({ row, fold, children }: RowProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <RowLine row={row} fold={fold ?? { isOpen, toggle: () => setOpen(!isOpen) }}>
        {children}
      </RowLine>
      {isOpen && <Some items={row.instances} first={12} render={(instance) => <InstanceView instance={instance} />} />}
    </>
  );
}

function RowLine({ row, fold, children }: RowProps & Required<Pick<RowProps, "fold">>): ReactNode {
  const { names, unsure } = useStack();
  const isUnsure = unsure.size > 0 && row.instances.some((instance) => unsure.has(instance));
  const isSelected = useChoices(({ selection }) => selection !== undefined && row.instances.includes(selection));
  const [first = 0] = row.instances;
  const size = row.instances.length;
  const modules = row.modules.map(visible).join(" › ");
  return (
    <div
      className={`flex min-h-7 items-center rounded-lg ${isSelected && !fold.isOpen ? "bg-accent-soft" : "hover:bg-inset"}`}
    >
      <button
        type="button"
        aria-current={isSelected}
        aria-label={`${actionWord(row.action)} ${visible(rowAddress(row))}${size > 1 ? ` ×${size}` : ""}${isUnsure ? ", not sure" : ""}`}
        title={size === 1 ? visible(names[first] ?? "") : visible(rowAddress(row))}
        className="flex min-w-0 flex-1 items-center gap-2 self-stretch rounded-lg px-1.5 py-1 text-left"
        onClick={() => {
          if (size > 1 && !fold.isOpen) fold.toggle();
          explain(first);
        }}
      >
        <ActionMark action={row.action} />
        <span className="min-w-0 flex-1">
          {modules && <span className="block truncate text-[10.5px] text-muted leading-3.5">{modules} </span>}
          <Label label={visible(row.label)} />
        </span>
        {isUnsure && (
          <span
            data-tone="warning"
            className="shrink-0 rounded border border-tone border-dashed px-1 text-[10px] text-tone-ink leading-3.5"
          >
            not sure
          </span>
        )}
      </button>
      {size > 1 && (
        <button
          type="button"
          aria-expanded={fold.isOpen}
          aria-label={`${size} instances of ${visible(row.label)}`}
          className="flex items-center gap-0.5 self-stretch rounded-lg px-1 text-muted hover:bg-line"
          onClick={fold.toggle}
        >
          <span className="text-xs tabular-nums">×{formatCount(size)}</span>
          <Icon name={fold.isOpen ? "down" : "right"} className="size-3" />
        </button>
      )}
      {children}
    </div>
  );
}
