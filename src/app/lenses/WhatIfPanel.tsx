import { type ReactNode, useCallback, useState } from "react";
import { NO_WHAT_IF, type WhatIf } from "../../query/lenses/scope.ts";
import type { Commands } from "../../report/lenses/commands.ts";
import { visible } from "../../report/phrase.ts";
import { useChoices } from "../state/choices.ts";
import { showProblem } from "../state/session.ts";
import { useAnswer, useStack } from "../state/use-answer.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Name } from "../ui/PhraseView.tsx";
import { problemOf } from "../worker/protocol.ts";
import { AddMoves, AddressField, AddSelected, FIELD } from "./AddAddresses.tsx";
import { changeWhatIf } from "./what-if.ts";

const SHELLS: Record<keyof Commands, string> = { posix: "sh, bash, zsh", powershell: "PowerShell 7.3+" };

function Toggle({ isOn, onClick, children }: { isOn: boolean; onClick(): void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={isOn}
      className="h-6 rounded-md px-2 text-muted text-xs hover:text-ink aria-pressed:bg-surface aria-pressed:font-semibold aria-pressed:text-ink aria-pressed:shadow-xs"
      onClick={onClick}
    >
      {children}
    </button>
  );
}

function Options({ whatIf: { exclude, destroy } }: { whatIf: WhatIf }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 font-mono">
      <div className="flex rounded-lg bg-line/70 p-0.5">
        <Toggle isOn={!exclude} onClick={() => changeWhatIf({ exclude: false })}>
          -target
        </Toggle>
        <Toggle isOn={exclude} onClick={() => changeWhatIf({ exclude: true })}>
          -exclude
        </Toggle>
      </div>
      <label className="flex items-center gap-1.5 text-xs">
        <input
          type="checkbox"
          className="accent-accent"
          checked={destroy}
          onChange={() => changeWhatIf({ destroy: !destroy })}
        />
        -destroy
      </label>
    </div>
  );
}

function Chip({ address, addresses }: { address: string; addresses: string[] }): ReactNode {
  return (
    <div className="mt-1 flex items-center justify-between gap-1 rounded-lg bg-accent-soft pl-2">
      <code className="wrap-anywhere py-0.5 text-[11px]">
        <Name text={address} />
      </code>
      <button
        type="button"
        aria-label={`Remove ${visible(address)}`}
        className="grid size-6 shrink-0 place-items-center rounded-lg text-muted hover:text-ink"
        onClick={() => changeWhatIf({ addresses: addresses.filter((other) => other !== address) })}
      >
        <Icon name="close" className="size-3" />
      </button>
    </div>
  );
}

function CausePicker({ cause = "" }: { cause?: string }): ReactNode {
  const { client, index } = useStack();
  const causes = useAnswer(useCallback((queries) => queries.causeTitles(index), [index]));
  if (!causes?.length) return null;

  function pick(id: string): void {
    client
      .ask((queries) => queries.causeTargets(index, id))
      .then(
        (addresses) => changeWhatIf({ ...NO_WHAT_IF, addresses, cause: id }),
        (error: unknown) => showProblem(problemOf(error)),
      );
  }

  return (
    <select
      aria-label="Apply just one cause"
      className={FIELD}
      value={cause}
      onChange={({ target }) => pick(target.value)}
    >
      <option value="" disabled>
        Apply just one cause…
      </option>
      {causes.map(({ id, title }) => (
        <option key={id} value={id}>
          {visible(title)}
        </option>
      ))}
    </select>
  );
}

function Command({ whatIf }: { whatIf: WhatIf }): ReactNode {
  const { index } = useStack();
  const [shell, setShell] = useState<keyof Commands>("posix");
  const commands = useAnswer(useCallback((queries) => queries.commands(index, whatIf), [index, whatIf]));
  return (
    <div className="space-y-1.5">
      <div className="flex w-max rounded-lg bg-line/70 p-0.5">
        {(Object.keys(SHELLS) as (keyof Commands)[]).map((each) => (
          <Toggle key={each} isOn={each === shell} onClick={() => setShell(each)}>
            {SHELLS[each]}
          </Toggle>
        ))}
      </div>
      {commands && (
        <div className="[&_code]:line-clamp-6 [&_code]:my-1 [&_code]:py-0 [&_code]:break-all [&_code]:text-[11px]">
          <Copyable text={commands[shell]} />
        </div>
      )}
    </div>
  );
}

/** Picks the options of a plan that is not made yet. The answer below it and the picture follow at once. */
export function WhatIfPanel(): ReactNode {
  const whatIf = useChoices((choices) => choices.whatIf);
  const { addresses } = whatIf;
  return (
    <section aria-label="What if" className="my-1.5 space-y-2 rounded-xl border border-line p-2.5">
      <div className="flex items-center justify-between">
        <h2 className="eyebrow">What if you plan with</h2>
        {addresses.length > 0 && (
          <button type="button" className="link text-xs" onClick={() => changeWhatIf(NO_WHAT_IF)}>
            Clear
          </button>
        )}
      </div>
      <Options whatIf={whatIf} />
      {addresses.length > 0 && (
        <div>
          <Some items={addresses} first={3} render={(address) => <Chip address={address} addresses={addresses} />} />
        </div>
      )}
      <AddressField />
      <AddSelected />
      <AddMoves whatIf={whatIf} />
      <CausePicker cause={whatIf.cause} />
      {addresses.length > 0 && <Command whatIf={whatIf} />}
    </section>
  );
}
