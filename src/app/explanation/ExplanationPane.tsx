import { type ReactNode, useCallback } from "react";
import type { Chain } from "../../report/answers.ts";
import { formatCount, plural } from "../../report/phrase.ts";
import { CauseProof, type Proof } from "../edits/CauseProof.tsx";
import { LensNote } from "../lenses/LensNote.tsx";
import { ResourceMarks } from "../review/ResourceMarks.tsx";
import { WhatIfReplaced } from "../source/TryButtons.tsx";
import { UpstreamChains } from "../stacks/AcrossStacks.tsx";
import { select, useChoices } from "../state/choices.ts";
import { useAnswer, useQuestion } from "../state/use-answer.ts";
import { actionWord, Glyph, PILL } from "../ui/Action.tsx";
import { Disclosure, Some } from "../ui/Disclosure.tsx";
import { NoticeView } from "../ui/FindingView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { HeadingName, PhraseView, renderEach } from "../ui/PhraseView.tsx";
import { Steps } from "../ui/Steps.tsx";
import type { Explained } from "../worker/explained.ts";
import { CauseExplanation } from "./CauseExplanation.tsx";
import { DiffView, Entries } from "./DiffView.tsx";
import { FilterNote, FindingsPart, Part, RelativesPart, Rows, Scroller } from "./parts.tsx";
import { Suggestions } from "./Suggestions.tsx";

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

function Why({ chains: [first, ...others], causes }: { chains: Chain[]; causes: Proof[] }): ReactNode {
  if (!first) return null;
  const story = (chain: Chain): ReactNode => {
    const cause = causes.find(({ id }) => id === chain.cause);
    return (
      <>
        <Steps steps={chain.steps} />
        {cause && <CauseProof cause={cause} isBrief />}
      </>
    );
  };
  return (
    <Part title="Why">
      {story(first)}
      {others.length > 0 && <p className="mt-3.5 font-medium">It has {plural(others.length, "other cause")}:</p>}
      <Some
        items={others}
        first={6}
        render={(chain) => (
          <Disclosure title={<PhraseView phrase={chain.title} withLinks={false} />}>{story(chain)}</Disclosure>
        )}
      />
    </Part>
  );
}

/** It must account for every arrow that leaves the card. */
function NoEffects({ readers, waiters, ofOthers, none }: Explained["arrows"]): ReactNode {
  const hasArrows = readers.length + waiters.length > 0;
  return (
    <>
      {!hasArrows && (
        <p className="text-muted">
          <PhraseView phrase={none} />
          {ofOthers && " The arrows from its card are those of its other instances."}
        </p>
      )}
      {readers.length > 0 && <p className="mb-1 text-muted">These use it, but would change anyway:</p>}
      <Rows rows={readers} />
      {waiters.length > 0 && <p className="mb-1 text-muted">These depend on it, but would change anyway:</p>}
      <Rows rows={waiters} />
    </>
  );
}

function Body({ explanation, causes, dependsOn, dependents, arrows }: Explained): ReactNode {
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
      <Why chains={chains} causes={causes} />
      <UpstreamChains instance={instance} />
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
      <FindingsPart findings={explanation.findings} />
      {changes && values}
      {diff.drift.length > 0 && (
        <Part title="Changed outside Terraform">
          <Entries entries={diff.drift} instance={instance} isDrift />
        </Part>
      )}
      {explanation.effects.length + chains.length > 0 && (
        <Part title="What it causes">
          <Rows rows={explanation.effects} />
          {explanation.effects.length === 0 && <NoEffects {...arrows} />}
        </Part>
      )}
      <RelativesPart title="It depends on" relatives={dependsOn} />
      <RelativesPart title="What depends on it" relatives={dependents} />
      {!changes && (diff.withheld || diff.unchanged.length > 0) && values}
    </>
  );
}

function InstanceExplanation({ selection }: { selection: number }): ReactNode {
  const { stack, filters } = useQuestion();
  const answer = useAnswer(
    useCallback(
      async (queries) => ({ filters, ...(await queries.explained(stack, selection, filters)) }),
      [stack, selection, filters],
    ),
  );
  if (!answer) return null;
  const { explanation, alike, filter } = answer;
  const { instance, module, name, action, manner } = explanation;
  return (
    <>
      {filter && <FilterNote isHidden={filter.hidesIt} />}
      <div className="shrink-0 border-line border-b px-4 py-3 tall:max-h-1/3 tall:overflow-y-auto short:py-2">
        {alike.length > 1 && !filter?.hidesIt && <Pager instance={instance} alike={alike} />}
        <div aria-live="polite">
          {module && (
            <p className="wrap-anywhere font-mono text-muted text-xs">
              <HeadingName text={module} />
            </p>
          )}
          <h2 className="font-bold text-[17px] leading-snug">
            <HeadingName text={name} />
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
        <p className="mt-2 empty:hidden">
          <WhatIfReplaced explanation={explanation} />
        </p>
      </div>
      <Scroller key={instance}>
        <Body {...answer} />
      </Scroller>
      <ResourceMarks
        key={`marks ${instance}`}
        explanation={explanation}
        takesKey={instance === selection && answer.filters === filters && !filter?.hidesIt}
      />
    </>
  );
}

export function ExplanationPane(): ReactNode {
  const selection = useChoices((choices) => choices.selection);
  const cause = useChoices((choices) => choices.cause);
  if (cause !== undefined) return <CauseExplanation id={cause} />;
  return selection === undefined ? <Suggestions /> : <InstanceExplanation selection={selection} />;
}
