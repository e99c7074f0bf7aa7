import type { ReactNode } from "react";
import type { CauseCard, Section } from "../../report/answers.ts";
import { visible } from "../../report/phrase.ts";
import { explain, select, setItemOpen, toggleFilter, useChoices } from "../state/choices.ts";
import { useStack } from "../state/use-answer.ts";
import { CountPills } from "../ui/Action.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { ExcerptView, locationOf } from "../ui/ExcerptView.tsx";
import { FindingView, NoticeView } from "../ui/FindingView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import { RowView } from "../ui/RowView.tsx";
import { EvidenceMark } from "../ui/Steps.tsx";
import { type Item, keysOf } from "./items.ts";

function CauseView({ itemKey, cause, isOpen }: { itemKey: string; cause: CauseCard; isOpen: boolean }): ReactNode {
  const isActive = useChoices(({ selection = -1 }) => cause.rows.some((row) => row.instances.includes(selection)));
  const isAlone = useChoices(({ filters }) => filters.causes.includes(cause.id));

  function toggle(): void {
    const worst = cause.rows[0]?.instances[0];
    setItemOpen(itemKey, !isOpen);
    if (!isOpen && !isActive && worst !== undefined) select(worst);
  }

  return (
    <div
      className={`relative rounded-xl border ${isActive ? "border-accent bg-accent-soft/50" : "border-line hover:border-line-strong"}`}
    >
      <button
        type="button"
        aria-expanded={isOpen}
        className="block w-full space-y-1 rounded-xl px-3 py-2.5 text-left"
        onClick={toggle}
      >
        <span className="flex justify-between gap-2 font-medium">
          <PhraseView phrase={cause.title} withLinks={false} />
          <Icon name={isOpen ? "down" : "right"} className="mt-1 text-muted" />
        </span>
        {cause.change && (
          <span className="line-clamp-4 text-muted text-xs">
            <PhraseView phrase={cause.change} withLinks={false} />
          </span>
        )}
        <span className="flex flex-wrap items-center gap-x-2 gap-y-1 pt-0.5 pr-6">
          <CountPills counts={cause.counts} />
          {cause.excerpt && <code className="truncate text-[10.5px] text-muted">{locationOf(cause.excerpt)}</code>}
          {cause.evidence === "inferred" && <EvidenceMark evidence={cause.evidence} />}
        </span>
      </button>
      <button
        type="button"
        aria-pressed={isAlone}
        aria-label="Show only this cause"
        title="Show only this cause"
        className="absolute right-1.5 bottom-2 grid size-6 place-items-center rounded-md text-muted hover:bg-line aria-pressed:bg-accent aria-pressed:text-surface"
        onClick={() => toggleFilter("causes", cause.id)}
      >
        <Icon name="filter" />
      </button>
    </div>
  );
}

function EntryView({ entry }: { entry: Section["items"][number] }): ReactNode {
  return (
    <div className="pt-1.5 pb-0.5">
      <PhraseView phrase={entry.text} />
      <Some
        items={entry.details ?? []}
        first={6}
        render={(detail) => (
          <p className="text-[12.5px] text-muted">
            <PhraseView phrase={detail} />
          </p>
        )}
      />
      {entry.excerpt && <ExcerptView excerpt={entry.excerpt} />}
    </div>
  );
}

function InstanceView({ instance }: { instance: number }): ReactNode {
  const name = useStack().names[instance] ?? "";
  const isSelected = useChoices(({ selection }) => selection === instance);
  return (
    <div className="ml-4 border-line border-l pl-2.5">
      <button
        type="button"
        aria-current={isSelected}
        title={visible(name)}
        className={`block h-7 w-full truncate rounded-lg px-2 text-left ${isSelected ? "bg-accent-soft" : "hover:bg-inset"}`}
        onClick={() => explain(instance)}
      >
        <code className="text-[11.5px]">{visible(keysOf(name))}</code>
      </button>
    </div>
  );
}

export function ItemView({ item }: { item: Item }): ReactNode {
  switch (item.kind) {
    case "heading":
      return <h2 className="eyebrow pt-4 pb-1">{item.title}</h2>;
    case "notice":
      return (
        <div className="py-1">
          <NoticeView notice={item.notice} />
        </div>
      );
    case "finding":
      return (
        <div className="py-1">
          <FindingView finding={item.finding} />
        </div>
      );
    case "cause":
      return (
        <div className="py-1">
          <CauseView itemKey={item.key} cause={item.cause} isOpen={item.isOpen} />
        </div>
      );
    case "entry":
      return <EntryView entry={item.entry} />;
    case "row":
      return (
        <RowView row={item.row} fold={{ isOpen: item.isOpen, toggle: () => setItemOpen(item.key, !item.isOpen) }} />
      );
    case "instance":
      return <InstanceView instance={item.instance} />;
  }
}
