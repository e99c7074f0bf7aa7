import { type ReactNode, useState } from "react";
import { Dialog } from "../ui/Dialog.tsx";
import { useKeys } from "../ui/events.ts";
import { COMMAND_KEY } from "./Search.tsx";

const KEYS: [string[], string][] = [
  [[`${COMMAND_KEY}K`, "/"], "Find by address, type, value or cause"],
  [["j", "k"], "Select the next or previous row"],
  [["[", "]"], "Go back or forward"],
  [["1", "2", "…"], "Change lens"],
  [["Tab", "Enter"], "Move to a row or card, and select or open it"],
  [["+", "-", "0"], "More detail, less detail, fit"],
  [["←", "↑", "↓", "→"], "Move the graph, from inside it"],
  [["Esc"], "Close a message, or select nothing"],
  [["x"], "Tick the selected change, or take the tick back"],
  [[`${COMMAND_KEY}I`], "In the source: show the value or the secret at the cursor"],
  [[`${COMMAND_KEY}Enter`], "In the source: go to the definition"],
  [["o"], "Open a file"],
  [["s"], "Share"],
  [["?"], "Show these keys"],
];

export function KeyHelp(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const show = (): void => setOpen(true);
  useKeys({ "?": show });
  return (
    <>
      <button
        type="button"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts"
        className="button w-8 px-0 max-md:hidden"
        onClick={show}
      >
        ?
      </button>
      {isOpen && (
        <Dialog title="Keyboard shortcuts" close={() => setOpen(false)}>
          <dl className="space-y-2">
            {KEYS.map(([keys, meaning]) => (
              <div key={meaning} className="flex gap-3">
                <dt className="flex w-30 shrink-0 items-start gap-1">
                  {keys.map((key) => (
                    <kbd
                      key={key}
                      className="min-w-6 rounded-md border border-line-strong bg-inset px-1.5 text-center font-sans text-xs leading-5"
                    >
                      {key}
                    </kbd>
                  ))}
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
