import type { ReactNode } from "react";
import { type MarkTarget, targetKey } from "../../model/marks.ts";
import { changeTicks } from "../../query/ticks.ts";
import type { Explanation } from "../../report/answers.ts";
import { visible } from "../../report/phrase.ts";
import { setTicks, useMarks } from "../state/marks.ts";
import { useKeys } from "../ui/events.ts";
import { Icon } from "../ui/Icon.tsx";
import { NoteEditor, Notes, useEditing, useNotes } from "./Notes.tsx";
import { NoveltyTag, Tick, useCauseTick, useChecklist } from "./Ticks.tsx";

function useSubject({ instance, address }: Explanation): MarkTarget {
  const { plan, changes } = useChecklist().list;
  return changes.get(instance)?.on ?? { plan, address };
}

/** The foot of the explanation: the notes on what is selected, and its tick. */
function Foot({ on, children }: { on: MarkTarget; children: ReactNode }): ReactNode {
  const { isEditing, close, opener } = useEditing();
  return (
    <div className="max-h-1/2 shrink-0 overflow-y-auto border-line border-t px-4 pt-0.5 pb-2">
      <Notes notes={useNotes(on)} />
      {isEditing && <NoteEditor on={on} close={close} />}
      <div className="-mx-1 mt-1.5 flex items-center gap-2">
        {children}
        <button
          type="button"
          aria-expanded={isEditing}
          className="ml-auto flex h-6 items-center gap-1.5 rounded-md px-1.5 text-muted hover:bg-inset hover:text-ink"
          {...opener}
        >
          <Icon name="note" /> Add a note
        </button>
      </div>
    </div>
  );
}

/** `takesKey` is off while the filters may hide the resource, so that `x` never ticks something out of sight. */
export function ResourceMarks({ explanation, takesKey }: { explanation: Explanation; takesKey: boolean }): ReactNode {
  const { instance, address } = explanation;
  const { list, ticked } = useChecklist();
  const on = useSubject(explanation);
  const isTicked = ticked.changes.has(instance);
  const by = useMarks(({ marks }) => marks.ticks.find((tick) => tick.by && targetKey(tick.on) === targetKey(on))?.by);
  const set = (done: boolean): void => setTicks(list, changeTicks(list, [instance], done));
  useKeys({ x: takesKey ? () => set(!isTicked) : undefined });
  return (
    <Foot on={on}>
      {list.changes.has(instance) && (
        <Tick name={address} state={isTicked} set={set}>
          Reviewed{isTicked && by && ` by ${visible(by)}`}
        </Tick>
      )}
      <NoveltyTag instances={[instance]} />
    </Foot>
  );
}

export function CauseMarks({ id, name, shown }: { id: string; name: string; shown?: number[] }): ReactNode {
  const { state, set, isPart } = useCauseTick(id, shown);
  useKeys({ x: () => set(state !== true) });
  return (
    <Foot on={{ plan: useChecklist().list.plan, cause: id }}>
      {shown?.length !== 0 && (
        <Tick name={name} state={state} set={set}>
          {isPart ? "Reviewed what the filter shows" : "Reviewed"}
        </Tick>
      )}
    </Foot>
  );
}
