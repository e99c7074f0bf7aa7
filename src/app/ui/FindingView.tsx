import type { ReactNode } from "react";
import type { FindingCard, Notice } from "../../report/answers.ts";
import { explain } from "../state/choices.ts";
import { useStack } from "../state/use-answer.ts";
import { Copyable } from "./Copyable.tsx";
import { Disclosure, Some } from "./Disclosure.tsx";
import { Icon } from "./Icon.tsx";
import { Name, PhraseView } from "./PhraseView.tsx";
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

function Affected({ instances }: { instances: number[] }): ReactNode {
  const { names } = useStack();
  return (
    <Some
      items={instances}
      first={3}
      render={(instance) => (
        <button
          type="button"
          className="link wrap-anywhere mt-1 block text-left font-mono text-xs"
          onClick={() => explain(instance)}
        >
          <Name text={names[instance] ?? ""} />
        </button>
      )}
    />
  );
}

export function FindingView({ finding }: { finding: FindingCard }): ReactNode {
  const { severity, accepted, steps, fix } = finding;
  return (
    <article
      data-tone={accepted ? "accepted" : severity}
      className="rounded-xl border border-tone/45 bg-tone-faint px-3 py-2.5"
    >
      <p className="mb-0.5 flex items-center gap-1.5 font-semibold text-[11px] text-tone-ink">
        <Icon name={severity === "note" ? "info" : "warning"} className="size-3" />
        <span className="capitalize">{accepted ? `${severity}, accepted` : severity}</span>
        <span className="flex-1 truncate font-normal text-muted">{finding.rule}</span>
        <EvidenceMark evidence={finding.evidence} />
      </p>
      <h3 className="font-semibold">
        <PhraseView phrase={finding.title} />
      </h3>
      <p className="text-muted">
        <PhraseView phrase={finding.text} />
      </p>
      <Affected instances={finding.instances} />
      {steps.length > 0 && (
        <Disclosure title="How it happens">
          <Steps steps={steps} />
        </Disclosure>
      )}
      {fix && (
        <Disclosure title="The fix" startsOpen={severity === "danger" && !accepted}>
          <p className="mb-1.5">
            <PhraseView phrase={fix.text} />
          </p>
          {fix.code && <Copyable text={fix.code} />}
        </Disclosure>
      )}
    </article>
  );
}
