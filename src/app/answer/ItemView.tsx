import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import type { Notice, Section } from "../../report/answers.ts";
import { plainText } from "../../report/phrase.ts";
import { rowAddress } from "../../report/rows.ts";
import { AddEarlier } from "../edits/AddEarlier.tsx";
import { RowMarks } from "../review/Ticks.tsx";
import { select, setItemsOpen, useChoices } from "../state/choices.ts";
import { useStack } from "../state/use-answer.ts";
import { Some } from "../ui/Disclosure.tsx";
import { ExcerptView } from "../ui/ExcerptView.tsx";
import { FindingView, NoticeView } from "../ui/FindingView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import { InstanceView, RowView } from "../ui/RowView.tsx";
import { CauseView } from "./CauseView.tsx";
import { FindingLine } from "./FindingLine.tsx";
import type { Item } from "./items.ts";

const LONG_NOTE = 96;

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

function TickedInstance({ instance }: { instance: number }): ReactNode {
  return (
    <InstanceView instance={instance}>
      <RowMarks instances={[instance]} name={useStack().names[instance] ?? ""} />
    </InstanceView>
  );
}

/** A long note shows two lines until it is opened, so that the causes stay in sight. */
function ListNotice({ itemKey, notice }: { itemKey: string; notice: Notice }): ReactNode {
  const isOpen = useChoices(({ openItems }) => openItems[itemKey]);
  if (isOpen || notice.severity !== "note" || plainText(notice.text).length <= LONG_NOTE)
    return <NoticeView notice={notice} />;
  return (
    <button
      type="button"
      aria-expanded={false}
      title="Show all of it"
      className="flex w-full gap-2 rounded-lg bg-inset px-2.5 py-1 text-left text-muted text-xs"
      onClick={() => setItemsOpen({ [itemKey]: true })}
    >
      <Icon name="info" className="mt-px" />
      <span className="line-clamp-2">
        <PhraseView phrase={notice.text} withLinks={false} />
      </span>
    </button>
  );
}

/** Opening a finding turns the graph and the explanation to what it is about. */
function FindingItem({
  item: { key, isOpen, isRaised, finding },
}: {
  item: Extract<Item, { kind: "finding" }>;
}): ReactNode {
  const frame = useRef<HTMLDivElement>(null);

  function toggle(): void {
    const [first] = finding.instances;
    // The line and the opened finding have a button each, and the focus must pass from one to the other.
    flushSync(() => setItemsOpen({ [key]: !isOpen }));
    frame.current?.querySelector<HTMLElement>("button[aria-expanded]")?.focus();
    if (!isOpen && first !== undefined && !finding.instances.includes(useChoices.getState().selection ?? -1))
      select(first);
  }

  return (
    <div ref={frame} className={`pb-1 ${isRaised ? "pl-1.5" : ""}`}>
      {isOpen ? <FindingView finding={finding} collapse={toggle} /> : <FindingLine finding={finding} open={toggle} />}
    </div>
  );
}

export function ItemView({ item }: { item: Item }): ReactNode {
  switch (item.kind) {
    case "heading":
      return <h2 className="eyebrow pt-2.5 pb-1">{item.title}</h2>;
    case "proof":
      return (
        <div className="space-y-0.5 pt-1.5 text-xs">
          {item.isNeeded && <p className="text-muted">A cause marked “likely” is a guess from the plan alone.</p>}
          <AddEarlier />
        </div>
      );
    case "notice":
      return (
        <div className="py-1">
          <ListNotice itemKey={item.key} notice={item.notice} />
        </div>
      );
    case "finding":
      return <FindingItem item={item} />;
    case "cause":
      return (
        <div className="pt-0.5 pb-1">
          <CauseView itemKey={item.key} cause={item.cause} isOpen={item.isOpen} />
        </div>
      );
    case "entry":
      return <EntryView entry={item.entry} />;
    case "row":
      return (
        <RowView
          row={item.row}
          fold={{ isOpen: item.isOpen, toggle: () => setItemsOpen({ [item.key]: !item.isOpen }) }}
        >
          <RowMarks instances={item.row.instances} name={rowAddress(item.row)} />
        </RowView>
      );
    case "instance":
      return <TickedInstance instance={item.instance} />;
  }
}
