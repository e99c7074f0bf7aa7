import { type ReactNode, useRef, useState } from "react";
import { FIELD } from "./Fields.tsx";
import { Icon } from "./Icon.tsx";
import { renderEach } from "./PhraseView.tsx";

/** False where there is no clipboard, as on a page served over plain HTTP. */
async function copied(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** What wraps hangs under its own line, so that the nesting can still be read in a narrow pane. */
function SourceLines({ text }: { text: string }): ReactNode {
  return renderEach(text.split("\n"), (line) => <span className="block min-h-lh pl-[4ch] indent-[-4ch]">{line}</span>);
}

/** A command or a piece of source, with a button that copies it. */
export function Copyable({ text, isSource }: { text: string; isSource?: boolean }): ReactNode {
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
        tabIndex={isSource ? 0 : undefined}
        className={`wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1 ${isSource ? "max-h-64 overflow-y-auto text-[11px]" : "text-xs"}`}
      >
        {isSource ? <SourceLines text={text} /> : text}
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
