import type { Remote } from "comlink";
import type { ReactNode } from "react";
import type { Phrase } from "../../report/answers.ts";
import { ELSEWHERE } from "../../report/edits/notes.ts";
import type { SharedCause, StackEntry } from "../../report/overview/stacks.ts";
import { plural, visible } from "../../report/phrase.ts";
import { progressText } from "../../report/progress/marks.ts";
import { useProgress } from "../review/ReviewButton.tsx";
import { useDrawn } from "../state/drawn.ts";
import { useOpenSession } from "../state/session.ts";
import { useWhole } from "../state/use-whole.ts";
import { NO_FILTERS, type View } from "../state/view.ts";
import { CountPills, PILL } from "../ui/Action.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { NoticeView } from "../ui/FindingView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView, renderEach } from "../ui/PhraseView.tsx";
import type { Sharing, Stacks } from "../worker/sharing.ts";
import { openStack } from "./open-stack.ts";
import { ReviewForecast } from "./ReviewForecast.tsx";
import { StackGraphView } from "./StackGraphView.tsx";

const CARD = "flex w-full flex-wrap items-center gap-x-6 gap-y-2 rounded-xl border px-4 py-3 text-left";

function StackLink({ stack, name, view }: { stack: number; name: string; view?: Partial<View> }): ReactNode {
  const { summary } = useOpenSession();
  return (
    <button type="button" className="link wrap-anywhere text-left" onClick={() => openStack(summary, stack, view)}>
      {visible(name)}
    </button>
  );
}

function EntryFace({ entry, children }: { entry: StackEntry; children?: ReactNode }): ReactNode {
  return (
    <>
      <span className="min-w-0 flex-1 basis-80">
        <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <span className="wrap-anywhere font-semibold text-[15px]">{visible(entry.name)}</span>
          {entry.flags.map((flag) => (
            <span
              key={flag}
              data-tone={/warning|targeted|incomplete/.test(flag) ? "warning" : "danger"}
              className={PILL}
            >
              {flag}
            </span>
          ))}
        </span>
        <span className="mt-0.5 block text-muted">
          <span className="text-ink">{entry.headline}.</span> <PhraseView phrase={entry.text} withLinks={false} />
        </span>
        {entry.danger && (
          <span data-tone="danger" className="mt-0.5 flex gap-1.5 text-tone-ink">
            <Icon name="warning" className="mt-0.75" />
            <PhraseView phrase={entry.danger} withLinks={false} />
          </span>
        )}
        {children}
      </span>
      <CountPills counts={entry.counts} withWords />
    </>
  );
}

function StackCard({ stack, entry, since }: { stack: number; entry: StackEntry; since?: Phrase }): ReactNode {
  const { summary } = useOpenSession();
  const { done, total } = useProgress(stack);
  return (
    <button
      type="button"
      className={`${CARD} border-line bg-surface hover:border-accent`}
      onClick={() => openStack(summary, stack)}
    >
      <EntryFace entry={entry}>
        <span className="block text-muted">
          {since && <PhraseView phrase={since} withLinks={false} />} {done > 0 && `${progressText(done, total)}.`}
        </span>
      </EntryFace>
    </button>
  );
}

function SharedCauseView({ cause: { title, change, counts, members } }: { cause: SharedCause }): ReactNode {
  return (
    <div className={`${CARD} border-line bg-surface`}>
      <div className="min-w-0 flex-1 basis-80">
        <h3 className="font-medium">
          <PhraseView phrase={title} withLinks={false} />
        </h3>
        <p className="text-muted text-xs">
          {change && <PhraseView phrase={change} withLinks={false} />}
          {members.every(({ card }) => card.edit?.kind === "elsewhere") && ` ${ELSEWHERE}.`}
        </p>
        <p className="mt-1 flex flex-wrap items-baseline gap-x-3 text-muted">
          In {plural(members.length, "stack")}:
          <Some
            items={members}
            first={12}
            render={({ stack, name, card }) => (
              <StackLink
                stack={stack}
                name={name}
                view={{ selection: card.rows[0]?.instances[0], filters: { ...NO_FILTERS, causes: [card.id] } }}
              />
            )}
          />
        </p>
      </div>
      <CountPills counts={counts} withWords />
    </div>
  );
}

const askStacks = (review: Remote<Sharing>): Promise<Stacks> => review.stacks();

/** The overview of a review with several stacks. */
export function StackList(): ReactNode {
  const { answer } = useWhole(askStacks);
  useDrawn("list", answer);
  useDrawn("graph", answer);
  if (!answer) return <main className="dotted flex-1" />;
  const { headline, counts, notices, entries, since, unchanged, shared, graph, forecast } = answer;
  return (
    <main className="dotted min-h-0 flex-1 overflow-y-auto px-4 py-8">
      <div className="mx-auto max-w-240 space-y-2">
        <div className="flex flex-wrap items-center justify-between gap-2 pb-2">
          <h1 className="font-bold text-2xl tracking-tight">{headline}</h1>
          <CountPills counts={counts} withWords />
        </div>
        {renderEach(notices, (notice) => (
          <NoticeView notice={notice} />
        ))}
        <StackGraphView graph={graph} />
        <Some
          items={entries}
          first={50}
          render={(entry) =>
            entry.stack === undefined ? (
              <div data-tone="danger" className={`${CARD} border-tone/45 bg-tone-faint`}>
                <EntryFace entry={entry} />
              </div>
            ) : (
              <StackCard stack={entry.stack} entry={entry} since={since[entry.stack]} />
            )
          }
        />
        {unchanged.length > 0 && (
          <p className="flex flex-wrap items-baseline gap-x-3 px-4 py-1 text-muted">
            Unchanged:
            <Some items={unchanged} first={12} render={(one) => <StackLink {...one} />} />
          </p>
        )}
        <ReviewForecast report={forecast} />
        {shared.length > 0 && <h2 className="eyebrow pt-5">The same cause in several stacks</h2>}
        <Some items={shared} first={10} render={(cause) => <SharedCauseView cause={cause} />} />
      </div>
    </main>
  );
}
