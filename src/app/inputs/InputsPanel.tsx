import { type ReactNode, useContext } from "react";
import { isFolder } from "../../model/input-set.ts";
import { visible } from "../../report/phrase.ts";
import { showStartPage } from "../state/choices.ts";
import { changeInput, renameStack, showInputs, useInputsPanel } from "../state/inputs.ts";
import { useSession } from "../state/session.ts";
import { StackContext } from "../state/use-answer.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { FIELD } from "../ui/Fields.tsx";
import { Icon } from "../ui/Icon.tsx";
import type { OpenInputs, Summary } from "../worker/protocol.ts";
import { Picker, Remove, RoleMenu, SELECT } from "./controls.tsx";
import { type Slot, slotsOf, UNUSED } from "./slots.ts";

type StackInputs = OpenInputs["stacks"][number];

const ROW = "grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-3 gap-y-0.5 border-line border-t py-2";
const NAME = "wrap-anywhere font-mono text-[12.5px] leading-7";

function BranchMenu({ earlier }: Pick<StackInputs, "earlier">): ReactNode {
  if (!earlier?.branches) return null;
  return (
    <label className="flex items-center gap-2 text-muted text-xs">
      Where it left
      <select
        className={SELECT}
        value={earlier.branch ?? ""}
        onChange={({ target }) => changeInput(earlier.item, { baseBranch: target.value })}
      >
        {!earlier.branch && <option value="">Choose the base branch</option>}
        {earlier.branches.map((branch) => (
          <option key={branch}>{branch}</option>
        ))}
      </select>
    </label>
  );
}

function SlotRow({ slot, stack, inputs }: { slot: Slot; stack: StackInputs; inputs: OpenInputs }): ReactNode {
  const { title, use, text, role, takes } = slot;
  // An item that fills several rows is replaced or removed in the first of them.
  const isOwn = use && slotsOf(stack).find((other) => other.use?.item === use.item)?.title === title;
  const item = isOwn ? inputs.set.items.find(({ id }) => id === use.item) : undefined;
  const isLastPlan = use === stack.plan && inputs.stacks.every(({ plan }) => plan?.item === use?.item);
  const problem = item && inputs.problems[item.id];
  return (
    <li aria-label={title} className={`${ROW} sm:grid-cols-[10rem_minmax(0,1fr)_auto]`}>
      <span className="flex items-center gap-1.5 font-semibold text-xs max-sm:col-span-2 sm:min-h-7">
        <Icon name={use || takes.length === 0 ? "check" : "minus"} className={use ? "text-accent" : "text-muted"} />
        {title}
      </span>
      <div className="max-sm:col-span-2 max-sm:pl-5">
        {use && <p className={NAME}>{visible(use.label)}</p>}
        {use === stack.earlier && <BranchMenu earlier={stack.earlier} />}
        {text && <p className={`text-muted text-xs ${use ? "" : "sm:pt-1.5"}`}>{visible(text)}</p>}
        {problem && <p className="text-xs">{visible(problem)}</p>}
      </div>
      <div className="flex items-center gap-1.5 max-sm:col-span-2 max-sm:pt-1 max-sm:pl-5">
        {item && takes.length > 0 && (
          <Picker
            label={`Replace ${visible(item.name)}`}
            takesFolder={isFolder(item)}
            given={{ role, replacing: item.id }}
          >
            Replace
          </Picker>
        )}
        {!use &&
          takes.map((kind) => (
            <Picker key={kind} label={`${title}: add ${kind}`} takesFolder={kind === "folder"} given={{ role }}>
              Add {kind}
            </Picker>
          ))}
        {item && !isLastPlan && (role || use === stack.plan || use === stack.previous) && <RoleMenu item={item} />}
        {item && !isLastPlan && <Remove item={item} />}
      </div>
    </li>
  );
}

function StackSection({
  inputs,
  at,
  name,
  isShown,
}: {
  inputs: OpenInputs;
  at: number;
  name: string;
  isShown: boolean;
}): ReactNode {
  const stack = inputs.stacks[at];
  if (!stack) return null;
  const rename = (given: string): unknown => given.trim() !== name && renameStack(stack.key, given.trim());
  const slots = slotsOf(stack);
  const has = slots.filter(({ use, takes }) => use && takes.length > 0).map(({ title }) => title.toLowerCase());
  const body = (
    <>
      <label className="mb-2 flex items-center gap-3 font-semibold text-xs">
        <span className="shrink-0 pl-5 sm:w-40">Name</span>
        <input
          className={`${FIELD} max-w-72 font-normal text-[13px]`}
          defaultValue={name}
          onBlur={({ target }) => rename(target.value)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
      </label>
      <ul>
        {slots.map((slot) => (
          <SlotRow key={slot.title} slot={slot} stack={stack} inputs={inputs} />
        ))}
      </ul>
    </>
  );
  if (inputs.stacks.length === 1) return body;
  return (
    <details open={isShown} aria-label={visible(name)} className="mb-2 rounded-xl border border-line px-3">
      <summary className="wrap-anywhere cursor-pointer py-2">
        <strong className="font-semibold">{visible(name)}</strong>{" "}
        <span className="text-muted text-xs">{has.join(", ")}</span>
      </summary>
      {body}
    </details>
  );
}

function UnusedItems({ inputs: { unused, set } }: { inputs: OpenInputs }): ReactNode {
  const rows = unused.flatMap((one) => set.items.filter(({ id }) => id === one.item).map((item) => ({ ...one, item })));
  if (rows.length === 0) return null;
  return (
    <section aria-label="Not used" className="mt-3">
      <h3 className="eyebrow pb-1.5">Not used</h3>
      <ul>
        {rows.map(({ item, why, message }) => (
          <li key={item.id} className={ROW}>
            <div>
              <p className={NAME}>{visible(item.name)}</p>
              <p className="text-muted text-xs">{visible(message ?? UNUSED[why])}</p>
            </div>
            <div className="flex items-center gap-1.5">
              <RoleMenu item={item} />
              <Remove item={item} />
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function InputsDialog({ inputs, stacks }: { inputs: OpenInputs; stacks: Summary["stacks"] }): ReactNode {
  const shown = useContext(StackContext)?.index ?? 0;
  const problem = useSession((state) => state.problem);
  const stage = useSession((state) => state.reading?.stage);
  function startAgain(): void {
    showInputs(false);
    showStartPage(true);
  }
  return (
    <Dialog title="Inputs" close={() => showInputs(false)}>
      <p data-roomy role="status" className="mb-3 text-muted">
        {stage ? `${visible(stage)}…` : "Drop or paste more at any time, in any order. Nothing leaves your browser."}
      </p>
      {problem && (
        <p role="alert" data-tone="danger" className="mb-3 rounded-lg bg-tone-soft px-3 py-2">
          <strong className="font-semibold">{visible(problem.message)}</strong> {problem.advice}
        </p>
      )}
      {stacks.map(({ index, name }) => (
        <StackSection key={index} inputs={inputs} at={index} name={name} isShown={index === shown} />
      ))}
      <UnusedItems inputs={inputs} />
      <div className="mt-2 flex flex-wrap items-center gap-1.5 border-line border-t pt-3">
        <Picker label="Add another plan or state">Add another plan or state</Picker>
        <button type="button" className="link ml-auto text-xs" onClick={startAgain}>
          Start a new review
        </button>
      </div>
    </Dialog>
  );
}

/** A link or a page has no inputs to show, so its button only opens another file. */
export function InputsButton({ summary, chooseFiles }: { summary: Summary; chooseFiles(): void }): ReactNode {
  const isOpen = useInputsPanel((panel) => panel.isOpen);
  const inputs = summary.canReveal ? summary.inputs : undefined;
  return (
    <>
      <button type="button" className="button max-sm:px-2" onClick={inputs ? () => showInputs(true) : chooseFiles}>
        {inputs ? "Inputs" : "Open"}
      </button>
      {isOpen && inputs && <InputsDialog inputs={inputs} stacks={summary.stacks} />}
    </>
  );
}
