import { type ReactNode, useId } from "react";
import type { FindingCard, Notice } from "../../report/answers.ts";
import { code, plural, visible } from "../../report/phrase.ts";
import { TryFix } from "../source/TryButtons.tsx";
import { useStack } from "../state/use-answer.ts";
import { Copyable } from "./Copyable.tsx";
import { Disclosure, Some } from "./Disclosure.tsx";
import { Icon } from "./Icon.tsx";
import { PhraseView } from "./PhraseView.tsx";
import { EvidenceMark, Steps } from "./Steps.tsx";

export function NoticeView({ notice }: { notice: Notice }): ReactNode {
  const isNote = notice.severity === "note";
  return (
    <p
      data-tone={notice.severity}
      className={`flex gap-2 rounded-lg px-2.5 py-2 text-[12.5px] ${isNote ? "bg-inset text-muted" : "bg-tone-soft"}`}
    >
      <Icon name={isNote ? "info" : "warning"} className={`mt-0.5 ${isNote ? "" : "text-tone-ink"}`} />
      <PhraseView phrase={notice.text} />
    </p>
  );
}

/** The resources that it concerns, unless its sentences name them all. */
function Affected({ finding: { instances, title, text } }: { finding: FindingCard }): ReactNode {
  const { names } = useStack();
  const named = new Set([...title, ...text].map((span) => typeof span === "object" && "code" in span && span.instance));
  if (instances.every((instance) => named.has(instance))) return null;
  return (
    <Disclosure title={plural(instances.length, "resource")}>
      <Some
        items={instances}
        first={8}
        render={(instance) => (
          <p className="mt-0.5 pl-4">
            <PhraseView phrase={[code(names[instance] ?? "", instance)]} />
          </p>
        )}
      />
    </Disclosure>
  );
}

function Particulars({ finding, showsFix }: { finding: FindingCard; showsFix: boolean }): ReactNode {
  const { steps, fix, accepted, acceptance, rule } = finding;
  return (
    <>
      {fix && (
        <Disclosure title="What to do" startsOpen={showsFix && !accepted}>
          <p className="mb-1.5">
            <PhraseView phrase={fix.text} />
          </p>
          {fix.code && <Copyable text={fix.code} isSource />}
          {fix.patch && <Copyable text={fix.patch} isSource />}
          {fix.result && (
            <p className="mt-1.5">
              <PhraseView phrase={fix.result} />
            </p>
          )}
        </Disclosure>
      )}
      {steps.length > 0 && (
        <Disclosure title="How it happens">
          <Steps steps={steps} />
        </Disclosure>
      )}
      {acceptance && (
        <Disclosure title="Accept it">
          <p className="mb-1.5">
            Add this to <code>.whyplan.yml</code>, with your reason:
          </p>
          <Copyable text={acceptance} isSource />
        </Disclosure>
      )}
      <Affected finding={finding} />
      <p className="mt-2 flex items-center justify-between gap-2 text-[11px] text-muted">
        <span>
          Rule <code>{visible(rule)}</code>
          {accepted && ", accepted"}
        </span>
        {finding.evidence !== "inferred" && <EvidenceMark evidence={finding.evidence} />}
      </p>
    </>
  );
}

interface FindingProps {
  finding: FindingCard;
  /** Given in the list, where it folds back into one line. */
  collapse?(): void;
}

export function FindingView({ finding, collapse }: FindingProps): ReactNode {
  const { severity, accepted, evidence } = finding;
  const title = useId();
  const fix = finding.fix?.id ?? finding.fix?.untried;
  return (
    <article
      data-tone={accepted ? "accepted" : severity}
      className="rounded-xl border border-tone/45 bg-tone-faint px-3 py-2"
    >
      <div className="relative">
        <span className="float-right -my-0.5 ml-1.5 flex items-center gap-1.5 empty:hidden">
          <TryFix id={fix} />
          {collapse && (
            <button
              type="button"
              aria-expanded
              aria-labelledby={title}
              className="grid h-6 place-items-center rounded text-muted after:absolute after:inset-0"
              onClick={collapse}
            >
              <Icon name="down" />
            </button>
          )}
        </span>
        <h3 id={title} className={accepted ? "font-medium text-muted" : "font-semibold"}>
          <span
            className={`mr-1.5 whitespace-nowrap text-tone-ink text-xs capitalize ${collapse && fix ? "mb-1 block leading-5" : ""}`}
          >
            <Icon
              name={accepted ? "check" : severity === "note" ? "info" : "warning"}
              className="mr-1 inline align-[-2px]"
            />
            {accepted ? `Accepted ${severity}` : severity}
          </span>{" "}
          <PhraseView phrase={finding.title} withLinks={!collapse} />{" "}
          {evidence === "inferred" && <EvidenceMark evidence={evidence} />}
        </h3>
      </div>
      <p className="mt-0.5 text-[12.5px] text-muted">
        <PhraseView phrase={finding.text} />
      </p>
      <Particulars finding={finding} showsFix={collapse !== undefined} />
    </article>
  );
}
