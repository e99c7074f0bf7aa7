import { type ReactNode, useCallback, useState } from "react";
import type { DiffEntry } from "../../query/diff.ts";
import type { LinePair } from "../../query/values/document.ts";
import { visible } from "../../report/phrase.ts";
import { useAnswer, useStack } from "../state/use-answer.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { visibleLines } from "../ui/ExcerptView.tsx";

interface Props {
  entry: DiffEntry;
  /** Missing where the entry's two sides are not the instance's. */
  instance?: number;
}

function Line({ text, sign }: { text?: string; sign?: "−" | "+" }): ReactNode {
  const look = text === undefined ? "bg-inset" : sign ? "bg-tone-soft" : "";
  return (
    <div data-tone={sign === "+" ? "create" : "delete"} className={`flex min-h-4.5 min-w-0 flex-1 px-1 ${look}`}>
      <span className="w-3 shrink-0 select-none">{text !== undefined && sign}</span>
      <span className="wrap-anywhere min-w-0 whitespace-pre-wrap">{visibleLines(text ?? "")}</span>
    </div>
  );
}

function Contents({ entry, instance }: Props): ReactNode {
  const { index } = useStack();
  const whole = useAnswer(useCallback((queries) => queries.document(index, entry, instance), [index, entry, instance]));
  if (!whole) return null;
  const { pairs, hasTwoSides, note } = whole;
  const row = ({ before, after }: LinePair): ReactNode => (
    <div className="flex gap-2">
      {hasTwoSides && <Line text={before} sign={before === after ? undefined : "−"} />}
      <Line text={after} sign={before === after || !hasTwoSides ? undefined : "+"} />
    </div>
  );
  return (
    <>
      {note && <p className="mb-2 text-muted">{note}</p>}
      {hasTwoSides && (
        <div className="eyebrow mb-1 grid grid-cols-2 gap-2 *:pl-4">
          <span>Before</span>
          <span>After</span>
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div tabIndex={0} className="max-h-[64dvh] overflow-y-auto font-mono text-xs [font-variant-ligatures:none]">
        <Some items={pairs} first={1000} render={row} />
      </div>
    </>
  );
}

/** A link that opens all of a value which the entry shows only in part. */
export function WholeValue({ entry, instance }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { lines, beforeText = "", afterText = "", kind, label } = entry;
  const isInDocument = entry.isEmbedded && instance !== undefined;
  if (!lines && !isInDocument && !(beforeText + afterText).includes("…")) return null;
  const action = kind === "changed" || isInDocument ? "Side by side" : "Open";
  return (
    <>
      <button
        type="button"
        aria-label={`${action}: ${visible(label)}`}
        className="link ml-3.5 font-sans text-xs"
        onClick={() => setOpen(true)}
      >
        {action}
      </button>
      {isOpen && (
        <Dialog title={visible(isInDocument ? String(entry.path[0]) : label)} isWide close={() => setOpen(false)}>
          <Contents entry={entry} instance={instance} />
        </Dialog>
      )}
    </>
  );
}
