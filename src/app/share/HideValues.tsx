import { type ReactNode, useCallback, useDeferredValue, useRef, useState } from "react";
import { formatPath } from "../../model/path.ts";
import { cut } from "../../query/values/value-text.ts";
import { visible } from "../../report/phrase.ts";
import type { FoundValue } from "../../share/find-values.ts";
import type { ValueChoice } from "../../share/hide.ts";
import { hide, stopHiding } from "../state/sharing.ts";
import { useWhole } from "../state/use-whole.ts";
import { FIELD } from "../ui/Fields.tsx";
import { Icon } from "../ui/Icon.tsx";

const MOST_SHOWN = 30;
const LONGEST_VALUE = 200;

function nameOf({ address, path }: ValueChoice): string {
  return visible(path.length > 0 ? `${formatPath(path)} of ${address}` : address);
}

export function HiddenValues({ hidden }: { hidden: ValueChoice[] }): ReactNode {
  if (hidden.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-1.5 text-xs">
      <span className="text-muted">Hidden, with every copy:</span>
      {hidden.map((choice) => (
        <button
          key={nameOf(choice)}
          type="button"
          aria-label={`Stop hiding ${nameOf(choice)}`}
          className="flex max-w-full items-center gap-1 rounded-full bg-accent-soft py-0.5 pr-1.5 pl-2.5 font-medium text-accent"
          onClick={() => stopHiding(choice)}
        >
          <span className="truncate">{nameOf(choice)}</span>
          <Icon name="close" className="size-3" />
        </button>
      ))}
    </div>
  );
}

export function ValuePicker({ hidden }: { hidden: ValueChoice[] }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const text = useDeferredValue(typed);
  const { answer: found } = useWhole(
    useCallback((review) => review.findValues(text, hidden, MOST_SHOWN), [text, hidden]),
  );

  function add({ address, path, text }: FoundValue): void {
    hide({ address, path, texts: [text] });
    field.current?.focus();
  }

  return (
    <>
      <input
        ref={field}
        type="search"
        aria-label="Find a value to hide"
        placeholder="Find a value, an attribute or an address"
        value={typed}
        className={FIELD}
        onChange={({ target }) => setTyped(target.value)}
      />
      <ul className="mt-1.5 max-h-44 overflow-y-auto">
        {found?.map((value) => (
          <li key={value.text}>
            <button
              type="button"
              className="flex w-full items-center gap-3 rounded-lg px-2 py-1 text-left -outline-offset-2 hover:bg-inset"
              onClick={() => add(value)}
            >
              <span className="order-last font-medium text-accent">Hide </span>
              <span className="min-w-0 flex-1">
                <code className="block truncate text-xs">{visible(cut(value.text, LONGEST_VALUE))} </code>
                <span className="block truncate text-[11px] text-muted">{nameOf(value)}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {found?.length === 0 && <p className="px-2 text-muted">No further value matches.</p>}
      {found?.length === MOST_SHOWN && (
        <p className="px-2 pt-1 text-muted text-xs">The first {MOST_SHOWN}. Type to narrow them.</p>
      )}
    </>
  );
}
