import { type ReactNode, useRef, useState } from "react";
import { Icon } from "./Icon.tsx";

/** A command or a piece of code, with a button that copies it. */
export function Copyable({ text }: { text: string }): ReactNode {
  const code = useRef<HTMLElement>(null);
  const [isCopied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // A page served over plain HTTP has no clipboard: select the text, ready for Ctrl+C.
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  }

  return (
    <div className="flex items-start gap-2 rounded-lg border border-line bg-inset py-1 pr-1 pl-2.5 text-ink">
      <code ref={code} className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1 text-xs">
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
