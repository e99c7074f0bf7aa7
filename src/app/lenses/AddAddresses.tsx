import { type FormEvent, type ReactNode, useCallback, useId, useMemo, useState } from "react";
import { formatAddress, parseAddress } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";
import { targetAddress } from "../../query/lenses/targets.ts";
import { visible } from "../../report/phrase.ts";
import { useChoices } from "../state/choices.ts";
import { useAnswer, useStack } from "../state/use-answer.ts";
import { Icon } from "../ui/Icon.tsx";
import { pastedTargets } from "./pasted-targets.ts";
import { addAddresses } from "./what-if.ts";

const MOST_SUGGESTED = 20;
export const FIELD = "h-8 w-full min-w-0 rounded-lg border border-line-strong bg-surface px-2 text-xs";

export function AddressField(): ReactNode {
  const { names } = useStack();
  const [text, setText] = useState("");
  // The refusal ends with the next letter typed, or with any change to the what-if.
  const [refusedAt, setRefusedAt] = useState<WhatIf>();
  const whatIf = useChoices((choices) => choices.whatIf);
  const isRefused = refusedAt === whatIf;
  const [dropped, setDropped] = useState<string[]>([]);
  const list = useId();
  const suggested = useMemo(
    () => (text ? names.filter((name) => name.includes(text) && !name.endsWith(")")).slice(0, MOST_SUGGESTED) : []),
    [names, text],
  );

  function submit(event: FormEvent): void {
    event.preventDefault();
    const pasted = pastedTargets(text);
    setRefusedAt(pasted ? undefined : whatIf);
    if (!pasted) return;
    addAddresses(pasted.addresses, pasted.exclude, pasted.destroy);
    setDropped(unique([...(whatIf.addresses.length > 0 ? dropped : []), ...pasted.dropped]));
    setText("");
  }

  return (
    <form onSubmit={submit}>
      <div className="flex gap-1.5">
        <input
          aria-label="Address"
          aria-invalid={isRefused}
          placeholder="An address, or -target=…"
          list={list}
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          className={`${FIELD} font-mono placeholder:font-sans placeholder:text-muted`}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setRefusedAt(undefined);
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
          That is not an address, or a command with <code>-target</code> or <code>-exclude</code>. Write it like{" "}
          <code>aws_vpc.main</code> or <code>module.app["blue"]</code>.
        </p>
      )}
      {dropped.length > 0 && whatIf.addresses.length > 0 && (
        <p role="alert" data-tone="warning" className="wrap-anywhere mt-1 text-tone-ink text-xs">
          The answer and the command below leave out <code>{visible(dropped.join(" "))}</code>. The real plan can
          differ: add {dropped.length > 1 ? "them" : "it"} back before you run the command.
        </p>
      )}
    </form>
  );
}

function AddButton({ addresses, children }: { addresses: string[]; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      title={addresses.map(visible).join("\n")}
      className="flex h-6 w-full items-center gap-1 rounded-md font-medium text-accent text-xs hover:bg-accent-soft"
      onClick={() => addAddresses(addresses)}
    >
      <Icon name="plus" className="size-3" />
      {children}
    </button>
  );
}

export function AddSelected(): ReactNode {
  const { names } = useStack();
  const name = useChoices(({ selection = -1 }) => names[selection]);
  const { addresses, exclude } = useChoices(({ whatIf }) => whatIf);
  const address = targetAddress(name?.replace(/ \(deposed \w+\)$/, "") ?? "");
  if (address === undefined || addresses.includes(address)) return null;
  return (
    <AddButton addresses={[address]}>
      <span className="shrink-0">{exclude ? "Exclude" : "Target"} </span>
      <code className="truncate font-normal text-[11px]">
        {visible(formatAddress({ ...parseAddress(address), modules: [] }))}
      </code>
    </AddButton>
  );
}

/** Terraform refuses targets that pass over a pending move. */
export function AddMoves({ whatIf }: { whatIf: WhatIf }): ReactNode {
  const { index } = useStack();
  const moves = useAnswer(useCallback((queries) => queries.uncoveredMoves(index, whatIf), [index, whatIf]));
  if (!moves?.length || whatIf.exclude || whatIf.addresses.length === 0) return null;
  return <AddButton addresses={moves}>Target the pending moves too</AddButton>;
}
