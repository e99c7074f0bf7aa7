import { lazy, type ReactNode, Suspense, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { type EditorFile, hasEdits, NO_EDITS } from "../../model/editing.ts";
import { navigate, useChoices } from "../state/choices.ts";
import { edit, editsOf, useEdits } from "../state/edits.ts";
import { usePrediction } from "../state/prediction.ts";
import { leaveVisit, useVisit, type Visit } from "../state/source.ts";
import { useSourceAnswer, useStack } from "../state/use-answer.ts";
import { Icon } from "../ui/Icon.tsx";
import type { SourcePlace } from "../worker/source-marks.ts";
import type { Annotations } from "./annotations.ts";
import { FileTree, fileLabel, inTreeOrder } from "./FileTree.tsx";
import type { Host } from "./setup.ts";

const Editor = lazy(() => import("./Editor.tsx"));

const isPhone = (): boolean => matchMedia("(width < 40rem), (height < 30rem) and (pointer: coarse)").matches;

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

const isInEditor = (): boolean => !!document.activeElement?.closest(".cm-editor");

/** Where the selection is written. The editor goes there when the selection is made anywhere else. */
function useSelectedPlace(files: EditorFile[]): SourcePlace | undefined {
  const { index: stack, names } = useStack();
  const selection = useChoices((choices) => choices.selection);
  const cause = useChoices((choices) => choices.cause);
  const name = cause ?? names[selection ?? -1];
  const found = useSourceAnswer(
    useCallback(
      async (source) => ({ name, place: await source.placeOf(stack, { selection, cause }) }),
      [stack, selection, cause, name],
    ),
  );
  // A place that was asked for stays, although something else is selected.
  const followed = useRef(
    useVisit.getState().visit?.stack === stack && useVisit.getState().visit?.isAsked ? name : undefined,
  );
  useEffect(() => {
    if (!found || found.name !== name || followed.current === name) return;
    followed.current = name;
    const { place } = found;
    if (place && !isInEditor() && files.some(({ path }) => path === place.file))
      useVisit.setState({ visit: { ...place, stack } });
  }, [found, name, stack, files]);
  return found?.place;
}

function statusOf({ kind, text, earlier }: EditorFile, source: string | undefined, isSetAside: boolean): string {
  if (isPhone()) return "Read-only on a phone";
  if (source !== "editable") return "Read-only: a prediction needs the saved plan, plan JSON or the state";
  if (kind === "installed") return "Read-only: init installs this module";
  if (isSetAside) return "Read-only: this is the real plan's source, without your edits";
  if (kind === "unused") return "This file is not loaded, so an edit here changes nothing";
  if (text === "" && earlier) return "This file is deleted";
  return "Edit to predict the plan. Point at an expression for its value";
}

function useExtra(file: EditorFile, visit: Visit | undefined, isEdited: boolean): Annotations["extra"] {
  const failed = usePrediction((state) => state.failed);
  return useMemo(() => {
    const { path, text } = file;
    if (failed?.at?.file === path) {
      const note = { kind: "failure", line: failed.at.line, deleted: false, text: "Syntax error" } as const;
      return { note, text: failed.edits.files[path] ?? text };
    }
    if (!visit?.hint || visit.file !== path || isEdited || isPhone()) return undefined;
    return { note: { kind: "hint", line: visit.line, deleted: false, text: visit.hint }, text };
  }, [file, failed, visit, isEdited]);
}

/** The whole files of the open plan. */
export function FilesPane({ files }: { files: EditorFile[] }): ReactNode {
  const { index: stack, client, source } = useStack();
  const { edits: all, isTried } = useEdits((state) => editsOf(stack, state));
  const [showsTree, setShowsTree] = useState(true);
  const visit = useVisit((state) => (state.visit?.stack === stack ? state.visit : undefined));
  const ordered = useMemo(() => inTreeOrder(files), [files]);
  const file = (files.find(({ path }) => path === visit?.file) ??
    files.find(({ path }) => path === "main.tf") ??
    ordered[0]) as EditorFile;
  const { path } = file;
  const place = useSelectedPlace(files);
  // The list and the graph ask their questions first.
  const marks = useSourceAnswer(
    useCallback((queries) => nextTask().then(() => queries.marks(stack, path)), [stack, path]),
  );
  const isSetAside = hasEdits(all) && !isTried;
  const edits = isSetAside ? NO_EDITS : all;
  const extra = useExtra(file, visit, hasEdits(all));
  const go = (to: SourcePlace, takesFocus?: boolean): void =>
    useVisit.setState({ visit: { ...to, stack, takesFocus } });
  const open = (other: string): void => go({ file: other, line: 0 });
  const host: Host = {
    // A fault shows when there is an edit to predict.
    mayType: () => void client.askSource((queries) => queries.prepare(stack)).catch(() => undefined),
    onTyped: (text) => edit(stack, { files: { [path]: text } }, true),
    choose(selected, line) {
      const isThere = place?.file === path && place.line === line && selected.cause === useChoices.getState().cause;
      leaveVisit();
      if (!isThere) navigate(selected);
    },
    reveal: (token) => client.askSource((queries) => queries.reveal(stack, token)),
    valueAt: async (text, offset) =>
      marks?.path === path && marks.text === text
        ? client.askSource((queries) => queries.valueAt(stack, path, offset, useChoices.getState().selection))
        : undefined,
    go: (to) => go(to, true),
  };
  const tinted = [visit?.isAsked && visit, place].find((one) => one && one.file === path) || undefined;
  return (
    <>
      <div className="flex h-8 shrink-0 items-center gap-2 border-line border-b px-1.5 text-xs">
        <button
          type="button"
          aria-label="File tree"
          aria-expanded={showsTree}
          title="Show or hide the files"
          className="grid size-6 shrink-0 place-items-center rounded-md text-muted hover:bg-inset hover:text-ink max-sm:hidden"
          onClick={() => setShowsTree(!showsTree)}
        >
          <Icon name="files" />
        </button>
        <h2 className="max-w-[60%] shrink-0 truncate font-mono font-semibold max-sm:sr-only">{fileLabel(path)}</h2>
        <select
          aria-label="File"
          value={path}
          className="h-6 min-w-0 rounded-md border border-line-strong bg-surface font-mono sm:hidden"
          onChange={({ target }) => open(target.value)}
        >
          {ordered.map((one) => (
            <option key={one.path} value={one.path}>
              {fileLabel(one.path)}
            </option>
          ))}
        </select>
        <p className="ml-auto truncate pr-1.5 text-muted max-sm:shrink-0">
          {visit && visit.file !== path
            ? `${fileLabel(visit.file)} is not among these files`
            : statusOf(file, source, isSetAside)}
        </p>
      </div>
      <div className="flex min-h-0 flex-1">
        {showsTree && (
          <FileTree files={files} current={path} edits={edits} actions={marks?.actions ?? {}} open={open} />
        )}
        <div className="relative min-w-0 flex-1">
          <Suspense>
            <Editor
              {...{ file, extra, host }}
              text={edits.files[path] ?? file.text}
              isReadOnly={isPhone() || source !== "editable" || file.kind === "installed" || isSetAside}
              marks={marks?.path === path ? marks : undefined}
              visit={visit?.file === path && visit.line > 0 ? visit : undefined}
              lines={tinted && [tinted.line, tinted.endLine ?? tinted.line]}
            />
          </Suspense>
        </div>
      </div>
    </>
  );
}
