import { type ReactNode, useCallback } from "react";
import { type Edits, hasToken, VARIABLES_FILE } from "../../model/editing.ts";
import { code, listOf, say } from "../../report/phrase.ts";
import { download } from "../share/download.ts";
import { useSourceAnswer, useStack } from "../state/use-answer.ts";
import { CopyButton } from "../ui/Copyable.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { visibleLines } from "../ui/ExcerptView.tsx";
import { NoticeView } from "../ui/FindingView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { renderEach } from "../ui/PhraseView.tsx";

const FILE_NAME = "whyplan.patch";
const TONES: Record<string, string> = { "+": "create", "-": "delete" };

function Contents({ edits }: { edits: Edits }): ReactNode {
  const { index } = useStack();
  const patch = useSourceAnswer(useCallback((source) => source.patch(index, edits), [index, edits]));
  if (!patch) return null;
  const notes = [
    hasToken(patch.masked) && say`The patch holds a secret, which is masked only on this screen.`,
    VARIABLES_FILE in edits.files && say`Your variables are in no file, so give them with ${code("-var")}.`,
    edits.replace.length > 0 &&
      say`Plan with ${code("-replace")} for ${listOf(edits.replace.map((one) => code(one)))}.`,
  ];
  return (
    <div className="space-y-3">
      {renderEach(notes, (text) => text && <NoticeView notice={{ severity: "warning", text }} />)}
      {patch.text && (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <pre tabIndex={0} className="max-h-80 overflow-auto rounded-lg border border-line py-1.5 text-xs leading-5">
            {renderEach(visibleLines(patch.masked).trimEnd().split("\n"), (line) => {
              const tone = /^(---|\+\+\+) /.test(line) ? undefined : TONES[line[0] ?? ""];
              return (
                <span
                  data-tone={tone}
                  className={`block w-max min-w-full px-2.5 ${tone ? "bg-tone-faint" : "text-muted"}`}
                >
                  {line}
                </span>
              );
            })}
          </pre>
          <div className="flex flex-wrap items-center gap-2">
            <button type="button" className="button" onClick={() => download(FILE_NAME, new Blob([patch.text]))}>
              <Icon name="download" /> Save it
            </button>
            <CopyButton text={patch.text} label="Copy the patch" isPrimary />
          </div>
          <p className="text-muted">
            In the root module's folder, run <code className="text-xs">patch -p1 &lt; {FILE_NAME}</code>.
          </p>
        </>
      )}
    </div>
  );
}

export function PatchDialog({ edits, close }: { edits: Edits; close(): void }): ReactNode {
  return (
    <Dialog title="Your edits as a patch" close={close}>
      <Contents edits={edits} />
    </Dialog>
  );
}
