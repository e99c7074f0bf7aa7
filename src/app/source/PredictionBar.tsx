import { type ReactNode, useEffect, useState } from "react";
import { hasEdits } from "../../model/editing.ts";
import { formatCount, plural, visible } from "../../report/phrase.ts";
import { discardEdits, editsOf, hasStoredEdits, loadFiles, showTried, undoEdit, useEdits } from "../state/edits.ts";
import { usePrediction } from "../state/prediction.ts";
import { openSource } from "../state/source.ts";
import { useStack } from "../state/use-answer.ts";
import { Icon } from "../ui/Icon.tsx";
import type { News, Unpredicted } from "../worker/predictions.ts";
import { fileLabel } from "./FileTree.tsx";
import { PatchDialog } from "./PatchDialog.tsx";

const BUTTON = "h-8 shrink-0 whitespace-nowrap rounded-lg px-2.5 font-medium";
const QUIET = `${BUTTON} border border-current/40 outline-current! hover:bg-current/10 max-sm:hidden`;
const CHIP = "whitespace-nowrap rounded-full bg-white/15 px-2.5 py-px font-semibold text-xs";

function newsOf({ new: added, different, gone, unsure, failures, without }: News, isCompared: boolean): string[] {
  const counts = Object.entries({ new: added, different, gone }).filter(([, count]) => count > 0);
  const changes = counts.map(([word, count]) => `${formatCount(count)} ${word}`);
  const isSame = isCompared && changes.length + unsure + failures === 0;
  return [
    ...(failures > 0 ? ["The plan will fail"] : []),
    ...changes,
    ...(isSame ? ["Resources change as in the real plan"] : []),
    ...(unsure > 0 ? [`${formatCount(unsure)} not sure`] : []),
    ...(without ? [`Without ${without}`] : []),
  ];
}

function Failure({ failed: { problem, at }, hasLast }: { failed: Unpredicted; hasLast: boolean }): ReactNode {
  const { index: stack } = useStack();
  return (
    <span className="flex min-w-0 items-center gap-1.5 rounded-lg bg-white px-2 py-0.5 text-[#b91c1c] text-xs leading-4">
      <Icon name="warning" />
      <span className="min-w-0">
        {at ? (
          <button
            type="button"
            className="block max-w-full truncate font-semibold underline"
            onClick={() => openSource({ ...at, stack, takesFocus: true })}
          >
            Syntax error at {fileLabel(at.file)}:{at.line}.
          </button>
        ) : (
          <span className="block font-semibold">{visible(problem.message)}</span>
        )}{" "}
        <span className="block truncate">{hasLast ? "This is the last prediction." : "Nothing is predicted yet."}</span>
      </span>
    </span>
  );
}

function Lines(): ReactNode {
  const { index, planLine, isPredicted } = useStack();
  const real = useEdits((state) => state.real?.summary.stacks[index]?.planLine);
  const { shown, failed } = usePrediction();
  const line = (label: string, text: string, look: string): ReactNode => (
    <p className={look}>
      <span className="inline-block w-[16ch]">{label}</span> {text.replace(/^.*?: /, "")}
    </p>
  );
  return (
    <div
      role="status"
      className="flex min-w-0 flex-1 items-center gap-x-4 gap-y-1 max-xl:order-last max-xl:basis-full max-sm:flex-wrap xl:min-h-10"
    >
      <div className="shrink-0 font-mono text-xs leading-4.5 max-sm:text-[10.5px]">
        {real ? (
          line("Real plan:", real, "text-white/85")
        ) : (
          <p className="text-white/85">From the state, with your edits</p>
        )}
        {line("Predicted plan:", (isPredicted && planLine) || (failed ? "none yet" : "…"), "font-bold")}
      </div>
      {failed && <Failure failed={failed} hasLast={!!shown} />}
      {shown && !failed && (
        <p className="flex flex-wrap gap-x-1.5 gap-y-0.5">
          {newsOf(shown.news, real !== undefined).map((text) => (
            <span key={text} className={CHIP}>
              {text}{" "}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}

/** It stands below the panes, so that its coming and going moves no line under the cursor. */
export function PredictionBar(): ReactNode {
  const { index, source, isPredicted } = useStack();
  const { edits, past, isTried } = useEdits((state) => editsOf(index, state));
  const [showsPatch, setShowsPatch] = useState(false);
  useEffect(() => {
    if (source === "editable" && hasStoredEdits(index)) void loadFiles(index);
  }, [index, source]);
  const isEdited = hasEdits(edits);
  if (!isEdited && past.length === 0) return null;
  const isOn = isEdited && isTried;
  const isState = useEdits.getState().real?.summary.stacks[index]?.planLine === undefined;
  const real = isState ? "state" : "real plan";
  const count = Object.keys(edits.files).length;
  const what = [
    count > 0 && `edits to ${plural(count, "file")}`,
    edits.replace.length > 0 && plural(edits.replace.length, "replacement"),
  ];
  return (
    <section
      aria-label="Prediction"
      className={`flex min-h-13 shrink-0 flex-wrap items-center gap-x-4 gap-y-1.5 px-3.5 py-1.5 ${isOn ? "bg-[#4338ca] text-white" : "border-line border-t bg-inset"}`}
    >
      {isPredicted && <div className="pointer-events-none fixed inset-0 z-30 border-3 border-[#4338ca]" />}
      {isOn ? (
        <>
          <div className="leading-4.5 max-xl:flex-1">
            <h2 className="font-bold text-[15px]">Prediction</h2>
            <p className="text-white/85 text-xs">Terraform has not seen it</p>
          </div>
          <Lines />
        </>
      ) : (
        <p className="flex-1">
          <strong className="font-semibold">This is the {real}.</strong>{" "}
          {isEdited ? `It is shown without your ${what.filter(Boolean).join(" and ")}.` : "You have no edits left."}
        </p>
      )}
      <div className="flex flex-wrap gap-1.5">
        {past.length > 0 && (
          <button type="button" className={QUIET} onClick={() => undoEdit(index)}>
            Undo
          </button>
        )}
        {isEdited && (
          <>
            <button type="button" className={QUIET} onClick={() => discardEdits(index)}>
              Discard
            </button>
            <button type="button" className={QUIET} onClick={() => setShowsPatch(true)}>
              Patch…
            </button>
            <button
              type="button"
              className={`${BUTTON} font-semibold ${isOn ? "bg-white text-[#3730a3] outline-white!" : "bg-[#4338ca] text-white outline-accent!"}`}
              onClick={() => showTried(index, !isOn)}
            >
              {isOn ? `Back to the ${real}` : "Show the prediction"}
            </button>
          </>
        )}
      </div>
      {showsPatch && <PatchDialog edits={edits} close={() => setShowsPatch(false)} />}
    </section>
  );
}
