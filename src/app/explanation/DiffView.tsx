import { type ReactNode, useCallback, useState } from "react";
import type { Diff, DiffEntry, DiffLine } from "../../query/diff.ts";
import { unchangedCount } from "../../query/unchanged-count.ts";
import type { OriginNote } from "../../report/lenses/unknown-origins.ts";
import { plural, visible } from "../../report/phrase.ts";
import { showProblem } from "../state/session.ts";
import { useAnswer, useStack } from "../state/use-answer.ts";
import { Disclosure, Some } from "../ui/Disclosure.tsx";
import { Name } from "../ui/PhraseView.tsx";
import { problemOf } from "../worker/protocol.ts";
import { OriginNotes, type Origins, ValueText } from "./Unknowns.tsx";
import { WholeValue } from "./WholeValue.tsx";

const SIGNS = { added: "+", removed: "−", changed: "~", same: " ", gap: " " };
const TONES = { added: "create", removed: "delete", changed: "update", same: "no-op", gap: "no-op" };
const LONGEST_LINE = 2000;

function LineView({ line: { kind, text }, origins }: { line: DiffLine; origins?: Origins }): ReactNode {
  const look = kind === "added" || kind === "removed" ? "bg-tone-soft text-ink" : "text-muted";
  const rest = text.length - LONGEST_LINE;
  return (
    <div
      data-tone={TONES[kind]}
      className={`-mx-1 flex gap-1.5 whitespace-pre-wrap px-1 ${look} ${kind === "gap" ? "font-sans italic" : ""}`}
    >
      <span className="w-2 shrink-0">{SIGNS[kind]}</span>
      <span className="min-w-0">
        <ValueText text={text.slice(0, LONGEST_LINE)} origins={origins} />
        {rest > 0 && `… ${plural(rest, "more character")}`}
      </span>
    </div>
  );
}

function Sides({ before, after, origins }: { before?: string; after?: string; origins?: Origins }): ReactNode {
  const hasBoth = before !== undefined && after !== undefined;
  return (
    <div className="whitespace-pre-wrap pl-3.5">
      {before !== undefined && (
        <span className={hasBoth ? "text-muted" : ""}>
          <ValueText text={before} />
        </span>
      )}
      {hasBoth && " → "}
      {after !== undefined && (
        <span className="inline-block align-top">
          <ValueText text={after} origins={origins} />
        </span>
      )}
    </div>
  );
}

/** The secret is asked for on a click, and lives only as long as this view. */
function Reveal({ entry, instance }: { entry: DiffEntry; instance: number }): ReactNode {
  const { client, index } = useStack();
  const [secret, setSecret] = useState<{ before?: string; after?: string }>();
  function reveal(): void {
    client
      .ask((queries) => queries.reveal(index, instance, entry.path))
      .then(
        (found) => setSecret(found ?? { after: "The file holds no value for it." }),
        (error: unknown) => showProblem(problemOf(error)),
      );
  }
  return (
    <>
      {secret && <Sides before={secret.before === secret.after ? undefined : secret.before} after={secret.after} />}
      <button
        type="button"
        aria-label={`${secret ? "Hide" : "Reveal"} ${visible(entry.label)}`}
        className="link ml-3.5 font-sans text-xs"
        onClick={() => (secret ? setSecret(undefined) : reveal())}
      >
        {secret ? "Hide" : "Reveal"}
      </button>
    </>
  );
}

interface EntryProps {
  entry: DiffEntry;
  instance: number;
  isDrift: boolean;
  notes?: OriginNote[];
}

function EntryView({ entry, instance, isDrift, notes }: EntryProps): ReactNode {
  const canReveal = useStack().canReveal && !isDrift;
  const [showsNotes, setShowsNotes] = useState(false);
  const origins = notes?.length ? { notes, isOpen: showsNotes, toggle: () => setShowsNotes(!showsNotes) } : undefined;
  const { kind, forces, lines, beforeText, afterText } = entry;
  const note = [entry.workedOut && "Worked out by whyplan; the plan does not say.", entry.note]
    .filter(Boolean)
    .join(" ");
  return (
    <div
      data-tone={forces ? "replace" : TONES[kind]}
      className={`wrap-anywhere mt-1.5 rounded-lg px-2.5 py-1.5 font-mono text-[11.5px] [font-variant-ligatures:none] ${forces ? "bg-tone-faint" : "bg-inset"}`}
    >
      <div className="flex flex-wrap justify-between gap-x-3">
        <span className="flex min-w-0 gap-1.5 font-semibold">
          <span className="w-2 shrink-0 text-tone-ink">{SIGNS[kind]}</span>
          <span className="min-w-0">
            <Name text={entry.label} />
          </span>
        </span>
        {forces && <span className="ml-auto font-sans font-semibold text-tone-ink">forces replacement</span>}
      </div>
      {lines ? (
        <Some items={lines} first={30} render={(line) => <LineView line={line} origins={origins} />} />
      ) : (
        <Sides
          before={kind === "same" || kind === "added" ? undefined : beforeText}
          after={kind === "removed" ? undefined : (afterText ?? beforeText)}
          origins={origins}
        />
      )}
      {note && <p className="pl-3.5 font-sans text-muted text-xs">{visible(note)}</p>}
      {origins?.isOpen && <OriginNotes notes={origins.notes} />}
      <WholeValue entry={entry} instance={isDrift ? undefined : instance} />
      {entry.sensitive && canReveal && <Reveal entry={entry} instance={instance} />}
    </div>
  );
}

interface EntriesProps {
  entries: DiffEntry[];
  instance: number;
  /** The two sides of drift are not the change's. */
  isDrift?: boolean;
  origins?: Map<string, OriginNote[]>;
}

export function Entries({ entries, instance, isDrift = false, origins }: EntriesProps): ReactNode {
  return (
    <Some
      items={entries}
      first={25}
      render={(entry) => (
        <EntryView entry={entry} instance={instance} isDrift={isDrift} notes={origins?.get(entry.label)} />
      )}
    />
  );
}

export function DiffView({ diff, instance }: { diff: Diff; instance: number }): ReactNode {
  const { changes, computed, unchanged } = diff;
  const { index } = useStack();
  const origins = useAnswer(useCallback((queries) => queries.origins(index, instance), [index, instance]));
  if (diff.withheld) return <p className="text-muted">This review holds no values for it.</p>;
  const onlyValues = changes.length === 0 && computed.length === 0;
  return (
    <>
      <Entries entries={changes} instance={instance} origins={origins} />
      {computed.length > 0 && (
        <Disclosure title={`${plural(computed.length, "value")} that the provider sets`}>
          <Entries entries={computed} instance={instance} origins={origins} />
        </Disclosure>
      )}
      {unchanged.length > 0 && (
        <Disclosure
          title={onlyValues ? plural(unchangedCount(diff), "attribute") : `${unchangedCount(diff)} unchanged`}
          startsOpen={onlyValues}
        >
          <Entries entries={unchanged} instance={instance} />
        </Disclosure>
      )}
    </>
  );
}
