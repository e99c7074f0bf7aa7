import { type ReactNode, useRef } from "react";
import { useKeys } from "../ui/events.ts";
import { Icon } from "../ui/Icon.tsx";
import { COMMAND_KEY } from "./Search.tsx";

const KEYS: [string[], string][] = [
  [[`${COMMAND_KEY}K`, "/"], "Find by address, type or value"],
  [["j", "k"], "Select the next or previous row"],
  [["[", "]"], "Go back or forward"],
  [["1", "2", "…"], "Change lens"],
  [["Tab", "Enter"], "Move to a row or card, and select or open it"],
  [["+", "-", "0"], "Zoom in, zoom out, fit"],
  [["←", "↑", "↓", "→"], "Move the graph, from inside it"],
  [["Esc"], "Close a message, or select nothing"],
  [["o"], "Open a file"],
  [["?"], "Show these keys"],
];

export function KeyHelp(): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const show = (): void => dialog.current?.showModal();
  useKeys({ "?": show });
  return (
    <>
      <button
        type="button"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts"
        className="button w-8 px-0 max-sm:hidden"
        onClick={show}
      >
        ?
      </button>
      <dialog
        ref={dialog}
        closedby="any"
        aria-labelledby="keys-title"
        className="floating m-auto w-120 p-5 backdrop:bg-black/40"
      >
        <div className="mb-3 flex items-center justify-between">
          <h2 id="keys-title" className="font-bold text-[17px]">
            Keyboard shortcuts
          </h2>
          <button
            type="button"
            aria-label="Close"
            className="rounded-md p-1.5 hover:bg-inset"
            onClick={() => dialog.current?.close()}
          >
            <Icon name="close" />
          </button>
        </div>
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
      </dialog>
    </>
  );
}
