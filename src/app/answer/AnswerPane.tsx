import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, type RefCallback, useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { Item as LensItem } from "../../report/lenses/lens-report.ts";
import { LensEntry } from "../lenses/LensEntry.tsx";
import type { Answer } from "../lenses/lens.ts";
import { WhatIfPanel } from "../lenses/WhatIfPanel.tsx";
import { select, useChoices } from "../state/choices.ts";
import { useDrawn } from "../state/drawn.ts";
import { useAnswer, useQuestion, useStack } from "../state/use-answer.ts";
import { useKeys } from "../ui/events.ts";
import { PhraseView } from "../ui/PhraseView.tsx";
import { ItemView } from "./ItemView.tsx";
import { type Item, itemsOf, shownBy } from "./items.ts";

const LIKELY_HEIGHTS: Partial<Record<Item["kind"], number>> = {
  cause: 96,
  finding: 160,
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

function ItemList({ overview }: { overview: Answer }): ReactNode {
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
  });

  /** An instance with several causes has several rows, so the last row stepped to is remembered. */
  function step(by: number): void {
    const { selection = -1 } = useChoices.getState();
    const holdsSelection = (item?: Item): boolean => item !== undefined && shownIn(item).includes(selection);
    let index = holdsSelection(items[cursor.current]) ? cursor.current : items.findIndex(holdsSelection);
    for (index += by; items[index]; index += by) {
      const [instance] = shownIn(items[index] as Item);
      if (instance === undefined) continue;
      cursor.current = index;
      select(instance);
      list.scrollToIndex(index);
      return;
    }
  }
  // A selection made elsewhere scrolls into sight. The first one does not, since findings stand above it.
  useEffect(
    () =>
      useChoices.subscribe(({ selection }, before) => {
        if (selection === undefined || selection === before.selection) return;
        const holds = (item: Item): boolean => shownIn(item).includes(selection);
        const { startIndex = 0, endIndex = 0 } = list.range ?? {};
        const index = items.findIndex(holds);
        if (index >= 0 && !items.slice(startIndex, endIndex + 1).some(holds)) list.scrollToIndex(index);
      }),
    [items, list],
  );
  useKeys({ j: () => step(1), k: () => step(-1) });
  const view = (item: Item): ReactNode =>
    item.kind === "entry" && overview.isReport ? <LensEntry entry={item.entry} /> : <ItemView item={item} />;

  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto px-3.5">
      <div className="relative" style={{ height: list.getTotalSize() }}>
        <div ref={measureLead} className="flow-root">
          {overview.offersWhatIf && <WhatIfPanel />}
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
    useCallback(async (queries) => ({ lens: question.lens, overview: await queries.answer(question) }), [question]),
  );
  useDrawn(useStack().client, "list", answer !== undefined);
  if (!answer) return null;
  const { lens, overview } = answer;
  return (
    <>
      <div className="px-3.5 pt-3.5 pb-1.5">
        <h1 className="font-bold text-[17px]">{overview.headline}</h1>
        <p className="text-muted">
          <PhraseView phrase={overview.gist} />
        </p>
      </div>
      <ItemList key={lens} overview={overview} />
    </>
  );
}
