import type { ReactNode } from "react";
import { unique } from "../../model/collections.ts";
import type { Novelty } from "../../model/comparison.ts";
import { targetKey } from "../../model/marks.ts";
import { type Checklist, causeTicks, changeTicks, type Ticked } from "../../query/ticks.ts";
import { visible } from "../../report/phrase.ts";
import { setTicks, useMarks } from "../state/marks.ts";
import { useStack } from "../state/use-answer.ts";
import { Icon } from "../ui/Icon.tsx";

const NOVELTY_WORDS: Record<Novelty, string> = { new: "new", different: "differs", unsure: "may differ" };

export function useChecklist(): { list: Checklist; ticked: Ticked } {
  const { index } = useStack();
  const list = useMarks(({ checklists }) => checklists[index]);
  const ticked = useMarks(({ ticked }) => ticked[index]);
  if (!list || !ticked) throw new Error("The stack has no checklist.");
  return { list, ticked };
}

interface TickProps {
  name: string;
  state: boolean | "mixed";
  set(done: boolean): void;
  children?: ReactNode;
}

export function Tick({ name, state, set, children }: TickProps): ReactNode {
  const look = state === true ? "border-tone bg-tone text-white" : state ? "border-tone text-tone-ink" : "border-edge";
  return (
    <label
      data-tone="create"
      title={state === true ? "Reviewed" : "Tick as reviewed"}
      className="group/tick relative flex h-6 shrink-0 items-center gap-1.5 px-1"
    >
      <input
        type="checkbox"
        aria-label={`Reviewed: ${visible(name)}`}
        checked={state === true}
        ref={(input) => {
          if (input) input.indeterminate = state === "mixed";
        }}
        className="absolute inset-0 size-full cursor-pointer appearance-none rounded-md"
        onChange={({ target }) => set(target.checked)}
      />
      <span className={`grid size-4 place-items-center rounded-full border group-hover/tick:border-tone ${look}`}>
        {state && <Icon name={state === true ? "check" : "minus"} className="size-2.5! stroke-[2.5]!" />}
      </span>
      {children}
    </label>
  );
}

/** Where a filter shows only some of a cause's changes, its tick is for those alone. */
export function useCauseTick(id: string, shown?: number[]): Pick<TickProps, "state" | "set"> & { isPart: boolean } {
  const { list, ticked } = useChecklist();
  const members = list.causes.get(id) ?? [];
  const isPart = shown !== undefined && shown.length < members.length;
  const isTicked = (position: number): boolean => ticked.changes.has(position);
  const isDone = isPart ? shown.every(isTicked) : ticked.causes.has(id);
  return {
    isPart,
    state: isDone || ((isPart ? shown : members).some(isTicked) && "mixed"),
    set: (done) =>
      setTicks(list, isPart ? changeTicks(list, shown, done) : causeTicks(list, useMarks.getState().marks, id, done)),
  };
}

export function CauseTick({ id, name, shown }: { id: string; name: string; shown: number[] }): ReactNode {
  const { state, set } = useCauseTick(id, shown);
  return <Tick name={name} state={state} set={set} />;
}

/** Whether any of these changes is news since the earlier plan. */
export function NoveltyTag({ instances }: { instances: readonly number[] }): ReactNode {
  const { changes } = useChecklist().list;
  const { isPredicted } = useStack();
  const [novelty, other] = unique(instances.flatMap((position) => changes.get(position)?.novelty ?? []));
  if (!novelty) return null;
  const isAll = instances.every((position) => changes.get(position)?.novelty === novelty);
  return (
    <span
      title={isPredicted ? "Compared with the real plan" : "Since the earlier plan"}
      className="shrink-0 whitespace-nowrap rounded bg-accent-soft px-1 font-medium text-[10.5px] text-accent"
    >
      {NOVELTY_WORDS[isAll || (novelty === "unsure" && !other) ? novelty : "different"]}
    </span>
  );
}

/** The end of a row in the list: whether it is news, has a note and is ticked. */
export function RowMarks({ instances, name }: { instances: number[]; name: string }): ReactNode {
  const { list, ticked } = useChecklist();
  const noted = useMarks((state) => state.notes);
  const changes = instances.flatMap((position) => list.changes.get(position) ?? []);
  if (changes.length === 0) return null;
  const count = instances.filter((position) => ticked.changes.has(position)).length;
  return (
    <>
      <NoveltyTag instances={instances} />
      {noted.size > 0 && changes.some(({ on }) => noted.has(targetKey(on))) && (
        <span role="img" aria-label="Has a note" title="Has a note" className="pl-1 text-accent">
          <Icon name="note" />
        </span>
      )}
      <span className="pr-1.75">
        <Tick
          name={name}
          state={count === changes.length || (count > 0 && "mixed")}
          set={(done) => setTicks(list, changeTicks(list, instances, done))}
        />
      </span>
    </>
  );
}
