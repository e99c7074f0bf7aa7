import { type ReactNode, useState } from "react";
import { formatCount } from "../../report/phrase.ts";
import { Icon } from "./Icon.tsx";
import { renderEach } from "./PhraseView.tsx";

interface DisclosureProps {
  title: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its contents are not rendered until it is opened. */
export function Disclosure({ title, startsOpen = false, children }: DisclosureProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div className="mt-1.5">
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex gap-1 rounded text-left text-muted hover:text-ink"
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name={isOpen ? "down" : "right"} className="mt-1 size-3" />
        <span className="wrap-anywhere">{title}</span>
      </button>
      {isOpen && <div className="mt-1.5">{children}</div>}
    </div>
  );
}

interface SomeProps<Item> {
  items: readonly Item[];
  first: number;
  render(item: Item, index: number): ReactNode;
}

const MORE = 200;

/** The first few items, and a button that counts the rest and shows more of them. */
export function Some<Item>({ items, first, render }: SomeProps<Item>): ReactNode {
  const [limit, setLimit] = useState(first);
  const rest = items.length - limit;
  return (
    <>
      {renderEach(items.slice(0, limit), render)}
      {rest > 0 && (
        <button type="button" className="link mt-1 block font-sans" onClick={() => setLimit(limit + MORE)}>
          Show {rest > MORE ? `${MORE} of ${formatCount(rest)}` : rest} more
        </button>
      )}
    </>
  );
}
