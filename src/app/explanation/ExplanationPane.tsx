import { type ReactNode, useCallback } from "react";
import type { Chain, Explanation, Row } from "../../report/answers.ts";
import { formatCount, plural } from "../../report/phrase.ts";
import { LensNote } from "../lenses/LensNote.tsx";
import { ResourceMarks } from "../review/ResourceMarks.tsx";
import { select, useChoices } from "../state/choices.ts";
import { useAnswer, useStack } from "../state/use-answer.ts";
import { actionWord, Glyph, PILL } from "../ui/Action.tsx";
import { Disclosure, Some } from "../ui/Disclosure.tsx";
import { FindingView, NoticeView } from "../ui/FindingView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Name, PhraseView, renderEach } from "../ui/PhraseView.tsx";
import { RowView } from "../ui/RowView.tsx";
import { Steps } from "../ui/Steps.tsx";
import { DiffView, Entries } from "./DiffView.tsx";
import { Suggestions } from "./Suggestions.tsx";

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mt-5">
      <h3 className="eyebrow mb-2">{title}</h3>
      {children}
    </div>
  );
}

function RowsPart({ title, rows, empty }: { title: string; rows: Row[]; empty?: string }): ReactNode {
  if (rows.length === 0 && !empty) return null;
  return (
    <Part title={title}>
      <Some items={rows} first={8} render={(row) => <RowView row={row} />} />
      {rows.length === 0 && <p className="text-muted">{empty}</p>}
    </Part>
  );
}

/** Steps through the instances that one stacked card stands for. */
function Pager({ instance, alike }: { instance: number; alike: number[] }): ReactNode {
  const position = alike.indexOf(instance);
  const turn = (by: number, label: string): ReactNode => (
    <button
      type="button"
      aria-label={label}
      className="grid size-6 place-items-center rounded-md hover:bg-inset"
      onClick={() => select(alike.at((position + by) % alike.length))}
    >
      <Icon name={by < 0 ? "left" : "right"} />
    </button>
  );
  return (
    <div className="float-right -mt-1 -mr-1.5 ml-2 flex items-center text-muted text-xs tabular-nums">
      {turn(-1, "Previous instance")}
      {formatCount(position + 1)} of {formatCount(alike.length)}
      {turn(1, "Next instance")}
    </div>
  );
}

function Why({ chains: [first, ...others] }: { chains: Chain[] }): ReactNode {
  if (!first) return null;
  return (
    <Part title="Why">
      <Steps steps={first.steps} />
      {others.length > 0 && <p className="mt-3.5 font-medium">It has {plural(others.length, "other cause")}:</p>}
      <Some
        items={others}
        first={6}
        render={(chain) => (
          <Disclosure title={<PhraseView phrase={chain.title} withLinks={false} />}>
            <Steps steps={chain.steps} />
          </Disclosure>
        )}
      />
    </Part>
  );
}

function Body({ explanation }: { explanation: Explanation }): ReactNode {
  const { instance, chains, whyNot, diff } = explanation;
  const changes = diff.changes.length + diff.computed.length > 0;
  const values = (
    <Part title={changes ? "What changes" : "Values"}>
      <DiffView diff={diff} instance={instance} />
    </Part>
  );
  return (
    <>
      <LensNote instance={instance} />
      <Why chains={chains} />
      {whyNot.length > 0 && (
        <Part title="Why it does not change">
          <Steps steps={whyNot} />
        </Part>
      )}
      {renderEach(explanation.caveats, (text) => (
        <div className="mt-3">
          <NoticeView notice={{ severity: "note", text }} />
        </div>
      ))}
      {explanation.findings.length > 0 && (
        <Part title="Look before you apply">
          <div className="space-y-2">
            {explanation.findings.map((finding) => (
              <FindingView key={finding.id} finding={finding} />
            ))}
          </div>
        </Part>
      )}
      {changes && values}
      {diff.drift.length > 0 && (
        <Part title="Changed outside Terraform">
          <Entries entries={diff.drift} instance={instance} revealable={false} />
        </Part>
      )}
      <RowsPart
        title="What it causes"
        rows={explanation.effects}
        empty={chains.length > 0 ? "Nothing else changes because of it." : undefined}
      />
      <RowsPart title="It depends on" rows={explanation.dependsOn} />
      <RowsPart title="What depends on it" rows={explanation.dependents} />
      {!changes && (diff.withheld || diff.unchanged.length > 0) && values}
    </>
  );
}

function Explained({ selection }: { selection: number }): ReactNode {
  const { index } = useStack();
  const answer = useAnswer(
    useCallback(
      (queries) => Promise.all([queries.explanation(index, selection), queries.alike(index, selection)]),
      [index, selection],
    ),
  );
  if (!answer) return null;
  const [explanation, alike] = answer;
  const { instance, module, name, action, manner } = explanation;
  return (
    <>
      <div className="max-h-1/3 shrink-0 overflow-y-auto border-line border-b px-4 py-3">
        {alike.length > 1 && <Pager instance={instance} alike={alike} />}
        <div aria-live="polite">
          {module && (
            <p className="wrap-anywhere font-mono text-muted text-xs">
              <Name text={module} />
            </p>
          )}
          <h2 className="wrap-anywhere font-bold text-[17px] leading-snug">
            <Name text={name} />
          </h2>
        </div>
        <div className="mt-1.5 flex items-start gap-2">
          <span data-tone={action} className={PILL}>
            <Glyph action={action} /> {actionWord(action)}
          </span>
          <p className="min-w-0 flex-1 text-muted">
            <PhraseView phrase={manner} />
          </p>
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div key={instance} tabIndex={0} className="min-h-0 flex-1 overflow-y-auto px-4 pb-8 -outline-offset-2">
        <Body explanation={explanation} />
      </div>
      <ResourceMarks key={`marks ${instance}`} explanation={explanation} />
    </>
  );
}

export function ExplanationPane(): ReactNode {
  const selection = useChoices((choices) => choices.selection);
  return selection === undefined ? <Suggestions /> : <Explained selection={selection} />;
}
