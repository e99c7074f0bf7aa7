import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type ReactNode,
  type RefCallback,
  type RefObject,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Item as LensItem } from "../../report/lenses/lens-report.ts";
import { LensEntry } from "../lenses/LensEntry.tsx";
import type { Answer } from "../lenses/lens.ts";
import { WhatIfPanel } from "../lenses/WhatIfPanel.tsx";
import { OwnForecast } from "../stacks/AcrossStacks.tsx";
import { currentView, navigate, setItemsOpen, useChoices } from "../state/choices.ts";
import { useDrawn } from "../state/drawn.ts";
import { useAnswer, useQuestion } from "../state/use-answer.ts";
import type { View } from "../state/view.ts";
import { useKeys } from "../ui/events.ts";
import { PhraseView } from "../ui/PhraseView.tsx";
import { ItemView } from "./ItemView.tsx";
import { type Item, itemsOf, shownBy } from "./items.ts";

const LIKELY_HEIGHTS: Partial<Record<Item["kind"], number>> = {
  cause: 80,
  finding: 30,
  notice: 64,
  entry: 48,
  row: 34,
};

function shownIn(item: Item): number[] {
  const entry: LensItem | undefined = item.kind === "entry" ? item.entry : undefined;
  return entry?.subject?.instances ?? shownBy(item);
}

function useHeight(): [number, RefCallback<HTMLElement>] {
  const [height, setHeight] = useState(0);
  const measure = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(() => setHeight(element.offsetHeight));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [height, measure];
}

/** A change in any of these may take the selection's row out of view. Back and Forward bring filters of their own. */
const MOVES_ROW = ["selection", "cause", "filters"] as const;
type Followed = Pick<View, (typeof MOVES_ROW)[number]>;

interface ListProps {
  overview: Answer;
  isCurrent: boolean;
  /** What the list last scrolled for. It outlives a lens, which opens at its top, where its findings stand. */
  followed: RefObject<Followed>;
}

function ItemList({ overview, isCurrent, followed }: ListProps): ReactNode {
  const selection = useChoices((choices) => choices.selection);
  const cause = useChoices((choices) => choices.cause);
  const filters = useChoices((choices) => choices.filters);
  const openItems = useChoices((choices) => choices.openItems);
  const items = useMemo(() => itemsOf(overview, openItems), [overview, openItems]);
  const scroller = useRef<HTMLDivElement>(null);
  const cursor = useRef(-1);
  const [leadHeight, measureLead] = useHeight();
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    estimateSize: (index) => LIKELY_HEIGHTS[items[index]?.kind ?? "row"] ?? 28,
    overscan: 12,
    paddingStart: leadHeight,
    paddingEnd: 16,
    scrollPaddingEnd: 12,
  });

  /** An instance with several causes has several rows, so the last row stepped to is remembered. */
  function step(by: number): void {
    const { selection = -1, cause } = useChoices.getState();
    const holdsSelection = (item?: Item): boolean =>
      item !== undefined && (item.key === `cause ${cause}` || shownIn(item).includes(selection));
    let index = holdsSelection(items[cursor.current]) ? cursor.current : items.findIndex(holdsSelection);
    for (index += by; items[index]; index += by) {
      const item = items[index] as Item;
      const [selection] = shownIn(item);
      if (selection === undefined && item.kind !== "cause") continue;
      cursor.current = index;
      navigate(item.kind === "cause" ? { cause: item.cause.id } : { selection });
      followed.current = currentView();
      list.scrollToIndex(index);
      return;
    }
  }
  useEffect(() => {
    // From this render, not from the store: an effect can run after a later change, whose answer has yet to come.
    const rendered: Followed = { selection, cause, filters };
    if (!isCurrent || MOVES_ROW.every((key) => rendered[key] === followed.current[key])) return;
    followed.current = rendered;
    const holds = (item: Item): boolean => item.key === `cause ${cause}` || shownIn(item).includes(selection ?? -1);
    const { startIndex = 0, endIndex = 0 } = list.range ?? {};
    // Opening a finding selects its resource, and that must not scroll the finding away.
    const isAbout = (item: Item): boolean =>
      item.kind === "finding" && item.isOpen && item.finding.instances.includes(selection ?? -1);
    const near = items.slice(startIndex, endIndex + 1).findIndex((item) => holds(item) || isAbout(item));
    const index = near >= 0 ? startIndex + near : items.findIndex(holds);
    if (index >= 0) list.scrollToIndex(index, { align: near < 0 ? "center" : "auto" });
  });
  // A search result opens its cause, and then its row, one in each pass.
  const sought = useChoices((choices) => choices.sought);
  useEffect(() => {
    if (sought === undefined || !isCurrent) return;
    const index = items.findIndex((item) => shownIn(item).includes(sought));
    const item = items[index];
    if (item?.kind === "cause" || (item?.kind === "row" && item.row.instances.length > 1)) {
      setItemsOpen({ [item.key]: true });
      return;
    }
    if (item) list.scrollToIndex(index);
    useChoices.setState({ sought: undefined });
  }, [sought, isCurrent, items, list]);
  useKeys({ j: () => step(1), k: () => step(-1) });
  const view = (item: Item): ReactNode =>
    item.kind === "entry" && overview.isReport ? <LensEntry entry={item.entry} /> : <ItemView item={item} />;

  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto px-3.5">
      <div className="relative" style={{ height: list.getTotalSize() }}>
        <div ref={measureLead} className="flow-root">
          {overview.offersWhatIf && <WhatIfPanel />}
          {!overview.isReport && <OwnForecast />}
        </div>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <div
            key={key}
            ref={list.measureElement}
            data-index={index}
            className="absolute inset-x-0"
            style={{ top: start }}
          >
            {view(items[index] as Item)}
          </div>
        ))}
      </div>
    </div>
  );
}

export function AnswerPane(): ReactNode {
  const question = useQuestion();
  const answer = useAnswer(
    useCallback(async (queries) => ({ question, overview: await queries.answer(question) }), [question]),
  );
  const followed = useRef<Followed>(currentView());
  useDrawn("list", answer);
  if (!answer) return null;
  const { overview } = answer;
  return (
    <>
      <div className="px-3.5 pt-2.5 pb-1">
        <h1 className="font-bold text-[17px]">{overview.headline}</h1>
        <p className="text-[13px] text-muted leading-snug">
          <PhraseView phrase={overview.gist} />
        </p>
      </div>
      <ItemList
        key={answer.question.lens}
        overview={overview}
        isCurrent={answer.question === question}
        followed={followed}
      />
    </>
  );
}
