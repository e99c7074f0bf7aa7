import { type ReactNode, useState } from "react";
import { addInputs } from "../state/inputs.ts";
import { showProblem } from "../state/session.ts";
import { isTyping, useWindowEvent } from "../ui/events.ts";
import { droppedFiles, picked } from "./dropped.ts";

const PICKER_ID = "file-picker";

export function chooseFiles(): void {
  document.getElementById(PICKER_ID)?.click();
}

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

function openDropped(transfer: DataTransfer): void {
  droppedFiles(transfer).then(addInputs, () =>
    showProblem({
      message: "The browser could not read all of that folder.",
      advice: "Drop the plan and its .tf files themselves, or choose them with Open.",
      commands: [],
    }),
  );
}

function openPasted(event: ClipboardEvent): void {
  if (isTyping(event) || !event.clipboardData) return;
  const { files } = event.clipboardData;
  const text = event.clipboardData.getData("text/plain");
  if (files.length > 0) addInputs([...files].map(picked));
  else if (text.trim()) addInputs([{ name: "pasted text", blob: new Blob([text]) }]);
}

/** The three ways in, on every page: a drop anywhere, a paste and the file picker. */
export function Intake(): ReactNode {
  // Entering a child fires before leaving its parent, so a count holds the overlay steady.
  const [depth, setDepth] = useState(0);
  useWindowEvent("dragenter", (event) => hasFiles(event) && setDepth((count) => count + 1));
  useWindowEvent("dragleave", (event) => hasFiles(event) && setDepth((count) => Math.max(0, count - 1)));
  useWindowEvent("dragover", (event) => hasFiles(event) && event.preventDefault());
  useWindowEvent("paste", openPasted);
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    setDepth(0);
    openDropped(event.dataTransfer);
  });
  return (
    <>
      <input
        id={PICKER_ID}
        type="file"
        multiple
        hidden
        aria-label="Plan or state files"
        onChange={({ target }) => {
          addInputs([...(target.files ?? [])].map(picked));
          target.value = "";
        }}
      />
      {depth > 0 && (
        <div className="pointer-events-none fixed inset-0 z-50 bg-surface/90 p-6">
          <div className="grid h-full place-content-center gap-1 rounded-3xl border-2 border-accent border-dashed text-center">
            <p className="font-semibold text-2xl">Drop to add</p>
            <p className="text-muted">
              A plan, a CI artifact or a state. Or its source, its diff or its apply log, in any order.
            </p>
          </div>
        </div>
      )}
    </>
  );
}
