import type { ReactNode } from "react";
import type { Evidence } from "../../model/review-parts.ts";
import type { Step } from "../../report/answers.ts";
import { plural, visible } from "../../report/phrase.ts";
import { Disclosure, Some } from "./Disclosure.tsx";
import { ExcerptView } from "./ExcerptView.tsx";
import { PhraseView, renderEach } from "./PhraseView.tsx";

/** A longer chain shows its start and its end, with the middle folded. */
const ENDS = 6;

const EVIDENCE: Record<Evidence, { word: string; meaning: string }> = {
  stated: { word: "stated", meaning: "The plan says so." },
  traced: { word: "traced", meaning: "An expression leads there, and the values agree." },
  inferred: { word: "a guess", meaning: "Inferred: this input does not show it." },
};

export function EvidenceMark({ evidence }: { evidence: Evidence }): ReactNode {
  const { word, meaning } = EVIDENCE[evidence];
  const look = evidence === "inferred" ? "border-tone border-dashed text-tone-ink" : "border-line text-muted";
  return (
    <span
      title={meaning}
      data-tone="warning"
      className={`inline-block whitespace-nowrap rounded border px-1 align-[1px] font-normal font-sans text-[10px] leading-3.5 ${look}`}
    >
      {word}
    </span>
  );
}

function Passes({ passes }: { passes: NonNullable<Step["passes"]> }): ReactNode {
  const names =
    passes.length > 3 ? plural(passes.length, "reference") : passes.map(({ name }) => visible(name)).join(" → ");
  const title = (
    <span className="text-xs">
      by way of <code className="text-[11px]">{names}</code>
    </span>
  );
  if (!passes.some((pass) => pass.excerpt) && passes.length <= 3)
    return <p className="wrap-anywhere mt-1 text-muted">{title}</p>;
  return (
    <Disclosure title={title}>
      <Some
        items={passes}
        first={20}
        render={({ name, excerpt }) =>
          excerpt ? <ExcerptView excerpt={excerpt} /> : <code className="block text-xs">{visible(name)}</code>
        }
      />
    </Disclosure>
  );
}

function StepView({ step, number, isLast }: { step: Step; number: number; isLast: boolean }): ReactNode {
  const mark = <EvidenceMark evidence={step.evidence} />;
  return (
    <div className="flex gap-2.5">
      <div className="flex flex-col items-center">
        <span className="grid h-5 min-w-5 place-items-center rounded-full bg-inset px-1 font-semibold text-[11px] text-ink ring-1 ring-line">
          {number}
        </span>
        {!isLast && <span className="my-1 w-px flex-1 bg-line-strong" />}
      </div>
      <div className={`min-w-0 flex-1 ${isLast ? "" : "pb-3.5"}`}>
        <p>
          <PhraseView phrase={step.text} /> {!step.excerpt && mark}
        </p>
        {step.excerpt && <ExcerptView excerpt={step.excerpt} mark={mark} />}
        {step.passes && step.passes.length > 0 && <Passes passes={step.passes} />}
      </div>
    </div>
  );
}

export function Steps({ steps }: { steps: Step[] }): ReactNode {
  const view = (step: Step, index: number): ReactNode => (
    <StepView step={step} number={index + 1} isLast={index === steps.length - 1} />
  );
  const items = (start: number, end: number): ReactNode =>
    renderEach(steps.slice(start, end), (step, index) => <li>{view(step, start + index)}</li>);
  if (steps.length <= 3 * ENDS) return <ol>{items(0, steps.length)}</ol>;
  const middle = steps.slice(ENDS, -ENDS);
  return (
    <ol>
      {items(0, ENDS)}
      <li className="pb-3.5">
        <Disclosure title={`${plural(middle.length, "step")} in between`}>
          <Some items={middle} first={50} render={(step, index) => view(step, ENDS + index)} />
        </Disclosure>
      </li>
      {items(steps.length - ENDS, steps.length)}
    </ol>
  );
}
