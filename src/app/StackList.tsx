import type { ReactNode } from "react";
import { plural, visible } from "../report/phrase.ts";
import { navigate } from "./state/choices.ts";
import { useDrawn } from "./state/drawn.ts";
import type { Session } from "./state/session.ts";
import { openingView } from "./state/view.ts";
import { CountPills, PILL } from "./ui/Action.tsx";
import { Some } from "./ui/Disclosure.tsx";
import { NoticeView } from "./ui/FindingView.tsx";
import { PhraseView } from "./ui/PhraseView.tsx";
import type { StackSummary } from "./worker/protocol.ts";

function StackCard({ stack, choose }: { stack: StackSummary; choose(): void }): ReactNode {
  return (
    <button
      type="button"
      className="flex w-full flex-wrap items-center gap-x-6 gap-y-2 rounded-xl border border-line bg-surface px-4 py-3 text-left hover:border-accent"
      onClick={choose}
    >
      <span className="min-w-60 flex-1">
        <span className="wrap-anywhere block font-semibold text-[15px]">{visible(stack.name)}</span>
        <span className="text-muted">
          {stack.headline}. <PhraseView phrase={stack.gist} withLinks={false} />
        </span>
      </span>
      {stack.dangers > 0 && (
        <span data-tone="danger" className={PILL}>
          {plural(stack.dangers, "danger")}
        </span>
      )}
      <CountPills counts={stack.counts} withWords />
    </button>
  );
}

/** The overview of a review with several stacks. */
export function StackList({ session: { client, summary } }: { session: Session }): ReactNode {
  const stacks = summary.worstFirst.flatMap((index) => summary.stacks[index] ?? []);
  useDrawn(client, "list", true);
  useDrawn(client, "graph", true);
  return (
    <main className="dotted min-h-0 flex-1 overflow-y-auto px-4 py-8">
      <div className="mx-auto max-w-220 space-y-2">
        <h1 className="font-bold text-2xl tracking-tight">{plural(stacks.length, "stack")}</h1>
        <p className="pb-2 text-muted">The worst comes first. Pick one to see why it changes.</p>
        <Some
          items={summary.unreadable}
          first={10}
          render={({ name, message }) => (
            <NoticeView notice={{ severity: "danger", text: [{ code: name }, ` was not read. ${visible(message)}`] }} />
          )}
        />
        <Some
          items={stacks}
          first={100}
          render={(stack) => <StackCard stack={stack} choose={() => navigate(openingView(summary, stack.index))} />}
        />
      </div>
    </main>
  );
}
