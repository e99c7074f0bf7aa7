import { type FormEvent, type ReactNode, useCallback, useId, useMemo, useState } from "react";
import { unique } from "../../model/collections.ts";
import { NO_WHAT_IF, type WhatIf } from "../../query/lenses/scope.ts";
import { targetAddress } from "../../query/lenses/targets.ts";
import type { Commands } from "../../report/lenses/commands.ts";
import { visible } from "../../report/phrase.ts";
import { navigate, useChoices } from "../state/choices.ts";
import { showProblem } from "../state/session.ts";
import { useAnswer, useStack } from "../state/use-answer.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Name } from "../ui/PhraseView.tsx";
import { problemOf } from "../worker/protocol.ts";

const MOST_SUGGESTED = 20;
const FIELD = "h-8 w-full min-w-0 rounded-lg border border-line-strong bg-surface px-2 text-xs";
const SHELLS: Record<keyof Commands, string> = { posix: "sh, bash, zsh", powershell: "PowerShell 7.3+" };

/** Any change by hand ends the claim that the addresses are those of one cause. */
function change(changes: Partial<WhatIf>): void {
  navigate({ whatIf: { ...useChoices.getState().whatIf, cause: undefined, ...changes } });
}

function add(...addresses: string[]): void {
  change({ addresses: unique([...useChoices.getState().whatIf.addresses, ...addresses]) });
}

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
        <Toggle isOn={!exclude} onClick={() => change({ exclude: false })}>
          -target
        </Toggle>
        <Toggle isOn={exclude} onClick={() => change({ exclude: true })}>
          -exclude
        </Toggle>
      </div>
      <label className="flex items-center gap-1.5 text-xs">
        <input
          type="checkbox"
          className="accent-accent"
          checked={destroy}
          onChange={() => change({ destroy: !destroy })}
        />
        -destroy
      </label>
    </div>
  );
}

function AddressField(): ReactNode {
  const { names } = useStack();
  const [text, setText] = useState("");
  const [isRefused, setRefused] = useState(false);
  const list = useId();
  const suggested = useMemo(
    () => (text ? names.filter((name) => name.includes(text) && !name.endsWith(")")).slice(0, MOST_SUGGESTED) : []),
    [names, text],
  );

  function submit(event: FormEvent): void {
    event.preventDefault();
    const address = targetAddress(text);
    setRefused(address === undefined);
    if (address === undefined) return;
    add(address);
    setText("");
  }

  return (
    <form onSubmit={submit}>
      <div className="flex gap-1.5">
        <input
          aria-label="Address"
          aria-invalid={isRefused}
          placeholder="Resource or module address"
          list={list}
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          className={`${FIELD} font-mono placeholder:font-sans placeholder:text-muted`}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setRefused(false);
          }}
        />
        <button type="submit" className="button text-xs">
          Add
        </button>
      </div>
      <datalist id={list}>
        {suggested.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {isRefused && (
        <p role="alert" data-tone="danger" className="mt-1 text-tone-ink text-xs">
          That is not an address. Write it like <code>aws_vpc.main</code> or <code>module.app["blue"]</code>.
        </p>
      )}
    </form>
  );
}

function AddSelected({ addresses }: { addresses: string[] }): ReactNode {
  const { names } = useStack();
  const name = useChoices(({ selection = -1 }) => names[selection]);
  const address = targetAddress(name?.replace(/ \(deposed \w+\)$/, "") ?? "");
  if (address === undefined || addresses.includes(address)) return null;
  return (
    <button
      type="button"
      title={visible(address)}
      className="flex h-6 w-full items-center gap-1 rounded-md text-accent text-xs hover:bg-accent-soft"
      onClick={() => add(address)}
    >
      <Icon name="plus" className="size-3" />
      <span className="shrink-0 font-medium">Add selected </span>
      <code className="truncate text-[11px]">{visible(address)}</code>
    </button>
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
        onClick={() => change({ addresses: addresses.filter((other) => other !== address) })}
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
        (addresses) => change({ ...NO_WHAT_IF, addresses, cause: id }),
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
          <button type="button" className="link text-xs" onClick={() => change(NO_WHAT_IF)}>
            Clear
          </button>
        )}
      </div>
      <Options whatIf={whatIf} />
      {addresses.length > 0 && (
        <div>
          <Some
            items={addresses}
            first={addresses.length > 3 ? 2 : 3}
            render={(address) => <Chip address={address} addresses={addresses} />}
          />
        </div>
      )}
      <AddressField />
      <AddSelected addresses={addresses} />
      <CausePicker cause={whatIf.cause} />
      {addresses.length > 0 && <Command whatIf={whatIf} />}
    </section>
  );
}
