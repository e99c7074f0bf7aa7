import { type ReactNode, useRef, useState } from "react";
import { FIELD } from "./Fields.tsx";
import { Icon } from "./Icon.tsx";

/** False where there is no clipboard, as on a page served over plain HTTP. */
async function copied(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** A command or a piece of code, with a button that copies it. Code whose lines matter scrolls instead of wrapping. */
export function Copyable({ text, wraps = true }: { text: string; wraps?: boolean }): ReactNode {
  const code = useRef<HTMLElement>(null);
  const [isCopied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    if (await copied(text)) setCopied(true);
    else if (code.current) getSelection()?.selectAllChildren(code.current);
  }

  return (
    <div className="flex items-start gap-1 rounded-lg border border-line bg-inset py-1 pr-1 pl-2.5 text-ink">
      <code
        ref={code}
        tabIndex={wraps ? undefined : 0}
        className={`min-w-0 flex-1 py-1 ${wraps ? "wrap-anywhere whitespace-pre-wrap text-xs" : "max-h-64 overflow-auto whitespace-pre text-[11px]"}`}
      >
        {text}
      </code>
      <button
        type="button"
        aria-label={isCopied ? "Copied" : "Copy"}
        title="Copy"
        className="grid size-6 shrink-0 place-items-center rounded-md text-muted hover:bg-line hover:text-ink"
        onClick={copy}
        onBlur={() => setCopied(false)}
      >
        <Icon name={isCopied ? "check" : "copy"} />
      </button>
    </div>
  );
}

function selectAll(field: HTMLTextAreaElement | null): void {
  field?.focus();
  field?.select();
}

/** Copies a text too long to show. Without a clipboard it shows it after all, so put it in a row that wraps. */
export function CopyButton({
  text,
  label,
  isPrimary,
}: {
  text?: string;
  label: string;
  isPrimary?: boolean;
}): ReactNode {
  const [last, setLast] = useState<{ text: string; worked: boolean }>();
  const worked = last?.text === text ? last?.worked : undefined;
  return (
    <>
      <button
        type="button"
        disabled={text === undefined}
        className={`button ${isPrimary ? "button-primary" : ""}`}
        onClick={async () => text !== undefined && setLast({ text, worked: await copied(text) })}
        onBlur={() => worked && setLast(undefined)}
      >
        <Icon name={worked ? "check" : "copy"} />
        <span aria-live="polite">{worked ? "Copied" : label}</span>
      </button>
      {worked === false && (
        <label className="order-last basis-full text-muted">
          The browser allows no copying here. Copy it by hand:
          <textarea ref={selectAll} readOnly value={text} className={`${FIELD} mt-1 h-16 py-1 font-mono text-xs`} />
        </label>
      )}
    </>
  );
}
