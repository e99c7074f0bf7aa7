import { type ReactNode, useContext } from "react";
import { formatCount, listOf, plainText, plural } from "../../report/phrase.ts";
import type { ValueChoice } from "../../share/hide.ts";
import { OMISSION_NAMES } from "../../share/preview.ts";
import type { Trimming } from "../../share/trim.ts";
import { useOpenSession } from "../state/session.ts";
import { choose, useSharing } from "../state/sharing.ts";
import { StackContext } from "../state/use-answer.ts";
import { Disclosure } from "../ui/Disclosure.tsx";
import { Check, FIELD } from "../ui/Fields.tsx";
import { NoticeView } from "../ui/FindingView.tsx";
import { ProblemView } from "../ui/Status.tsx";
import type { Draft } from "../worker/sharing.ts";
import { HiddenValues, ValuePicker } from "./HideValues.tsx";
import type { Drafted } from "./options.ts";
import { type NamedScope, onlyResourceLabel, useScopes } from "./scopes.ts";

const VALUES: Record<NonNullable<Trimming["values"]>, string> = {
  all: "All, also those that do not change",
  changed: "Only those that Terraform prints",
  none: "None: structure only",
};
const NOTHING_HIDDEN: ValueChoice[] = [];
const LINE = "grid grid-cols-[4.75rem_minmax(0,1fr)] items-baseline gap-x-2";
const STILL_THERE = "The text of a hidden value is also part of an address, a key or another name, and is still there.";

function Preview({ draft: { preview }, hasAllValues }: { draft: Draft; hasAllValues: boolean }): ReactNode {
  const counted = (count: number, noun: string): string[] => (count > 0 ? [plural(count, noun)] : []);
  const included = [
    ...(preview.stacks > 1 ? [plural(preview.stacks, "stack")] : []),
    `${plural(preview.resources, "resource")} (${formatCount(preview.resourcesWithValues)} with values)`,
    ...counted(preview.causes, "cause"),
    ...counted(preview.findings, "finding"),
    ...counted(preview.excerpts, "source excerpt"),
    ...counted(preview.ticks, "tick"),
    ...counted(preview.notes, "note"),
  ];
  const omitted = preview.omitted.map((omission) => OMISSION_NAMES[omission]);
  const lines = {
    Includes: `${included.join(", ")}.`,
    Masked: `${plural(preview.masked, "sensitive value")}.${hasAllValues ? " A secret that nothing marks as one may remain." : ""}`,
    "Left out": omitted.length > 0 && `${plainText(listOf(omitted, 5))}. The reader is told.`,
  };
  return Object.entries(lines).map(
    ([term, text]) =>
      text && (
        <div key={term} className={LINE}>
          <dt className="text-muted">{term}</dt>
          <dd className="first-letter:uppercase">{text}</dd>
        </div>
      ),
  );
}

function ScopeField({ offered }: { offered: NamedScope[] }): ReactNode {
  const { options } = useSharing();
  const { cause, address } = options.scope;
  const label = address === undefined ? "Only the cause that you chose earlier" : onlyResourceLabel(address);
  const isListed = offered.some(({ scope }) => scope.cause === cause && scope.address === address);
  const all = isListed || (cause ?? address) === undefined ? offered : [{ scope: options.scope, label }, ...offered];
  return (
    <label className={LINE}>
      <span className="text-muted">Extent</span>
      <select
        className={`${FIELD} truncate`}
        value={JSON.stringify(options.scope)}
        onChange={({ target }) => choose({ scope: JSON.parse(target.value) })}
      >
        {[{ scope: {}, label: "The whole review" }, ...all].map(({ scope, label }) => (
          <option key={JSON.stringify(scope)} value={JSON.stringify(scope)}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

function StackScopeField(): ReactNode {
  return <ScopeField offered={useScopes().all} />;
}

/** What is about to be shared, and the ways to share less. */
export function Contents({ drafted }: { drafted: Drafted }): ReactNode {
  const { options } = useSharing();
  const { draft, problem, request, isCurrent } = drafted;
  const isState = useOpenSession().summary.stacks.every(({ planLine }) => planLine === undefined);
  const { values = isState ? "all" : "changed" } = request.trimming;
  const hasStack = useContext(StackContext) !== undefined;
  return (
    <div className="mt-4 space-y-2 border-line border-t pt-4">
      <h3 className="eyebrow">What it holds</h3>
      {problem && <ProblemView problem={problem} />}
      <dl aria-busy={!isCurrent} className="space-y-0.5">
        {draft && <Preview draft={draft} hasAllValues={values === "all"} />}
      </dl>
      {draft?.hiddenTextRemains && <NoticeView notice={{ severity: "warning", text: [STILL_THERE] }} />}
      <h3 className="eyebrow pt-2.5">Share less</h3>
      {hasStack ? <StackScopeField /> : <ScopeField offered={[]} />}
      <label className={LINE}>
        <span className="text-muted">Values</span>
        <select
          className={FIELD}
          value={values}
          onChange={({ target }) => choose({ values: target.value as Trimming["values"] })}
        >
          {Object.entries(VALUES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <div className="flex flex-wrap gap-x-5 sm:pl-21">
        <Check
          checked={options.source && values !== "none"}
          disabled={values === "none"}
          set={(source) => choose({ source })}
        >
          Source excerpts
        </Check>
        <Check checked={options.withMarks} set={(withMarks) => choose({ withMarks })}>
          Ticks and notes
        </Check>
      </div>
      <HiddenValues hidden={draft?.hidden ?? NOTHING_HIDDEN} />
      {values !== "none" && (
        <Disclosure title="Hide particular values">
          <ValuePicker hidden={draft?.hidden ?? NOTHING_HIDDEN} />
        </Disclosure>
      )}
    </div>
  );
}
