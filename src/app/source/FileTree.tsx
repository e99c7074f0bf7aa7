import type { ReactNode } from "react";
import { compareText, groupBy } from "../../model/collections.ts";
import { type EditorFile, type Edits, VARIABLES_FILE } from "../../model/editing.ts";
import { splitPath } from "../../read/source/paths.ts";
import { visible } from "../../report/phrase.ts";
import { ActionMark } from "../ui/Action.tsx";
import { Icon } from "../ui/Icon.tsx";

interface Props {
  files: EditorFile[];
  current: string;
  edits: Edits;
  /** By path: the worst action of its resources. */
  actions: Record<string, string>;
  open(path: string): void;
}

export const fileLabel = (path: string): string => (path === VARIABLES_FILE ? "Variables" : visible(path));

/** The root module first, and the installed modules last. */
export function inTreeOrder(files: EditorFile[]): EditorFile[] {
  const rank = ({ path, kind }: EditorFile): number =>
    kind === "installed" ? 3 : path.includes("/") ? 2 : Number(path === VARIABLES_FILE);
  return files.toSorted((a, b) => rank(a) - rank(b) || compareText(a.path, b.path));
}

function FileRow({ file, current, edits, actions, open }: Props & { file: EditorFile }): ReactNode {
  const { path, text, earlier } = file;
  const action = actions[path];
  const state = earlier === undefined ? undefined : text === "" ? "deleted" : earlier === "" ? "new" : "changed";
  return (
    <li>
      <button
        type="button"
        aria-current={path === current}
        title={[fileLabel(path), state].filter(Boolean).join(", ")}
        className="flex h-6 w-full items-center gap-1 rounded-md pr-0.5 pl-2 text-left text-xs -outline-offset-2 hover:bg-line aria-[current=true]:bg-accent-soft aria-[current=true]:font-semibold"
        onClick={() => open(path)}
      >
        <span
          data-tone={state && (state === "deleted" ? "delete" : "create")}
          className={`truncate ${state ? "text-tone-ink" : ""} ${state === "deleted" ? "line-through" : ""}`}
        >
          {fileLabel(splitPath(path).name)}
        </span>
        {state && <span className="sr-only">{state}</span>}
        {path in edits.files && (
          <span role="img" aria-label="edited by you" className="size-1.5 shrink-0 rounded-full bg-accent" />
        )}
        <span className="flex-1" />
        {action && <ActionMark action={action} />}
      </button>
    </li>
  );
}

export function FileTree(props: Props): ReactNode {
  const folders = groupBy(inTreeOrder(props.files), ({ path }) => splitPath(path).folder);
  const rows = (files: EditorFile[]): ReactNode =>
    files.map((file) => <FileRow key={file.path} {...props} file={file} />);
  return (
    <nav aria-label="Files" className="w-36 shrink-0 overflow-y-auto border-line border-r bg-canvas p-1 max-sm:hidden">
      {Array.from(folders, ([folder, files]) =>
        folder === "." ? (
          <ul key={folder}>{rows(files)}</ul>
        ) : (
          <details
            key={folder}
            className="group mt-0.5"
            open={files.some(
              ({ path, kind, earlier }) => kind !== "installed" || earlier !== undefined || path === props.current,
            )}
          >
            <summary
              title={visible(folder)}
              className="flex h-6 list-none items-center gap-0.5 rounded-md text-[11px] text-muted -outline-offset-2"
            >
              <Icon name="right" className="size-3! group-open:rotate-90" />
              <span className="truncate">{visible(folder.replace(/^\.terraform\/modules\//, "⇣ "))}</span>
            </summary>
            <ul className="pl-1.5">{rows(files)}</ul>
          </details>
        ),
      )}
    </nav>
  );
}
