// Shows the plan that the reader's edits would give, in the place of the real one.

import { create } from "zustand";
import { sameItems } from "../../model/collections.ts";
import { type Edits, hasEdits } from "../../model/editing.ts";
import { NO_MARKS } from "../../model/marks.ts";
import type { Checklist } from "../../query/ticks.ts";
import type { Client } from "../worker/client.ts";
import type { News, Unpredicted } from "../worker/predictions.ts";
import { problemOf, type StackSummary, type Summary } from "../worker/protocol.ts";
import { continueChoices, currentView, useChoices } from "./choices.ts";
import { withinStack } from "./continuity.ts";
import { editsOf, filesOf, useEdits } from "./edits.ts";
import { startMarks, useMarks } from "./marks.ts";
import { useSession } from "./session.ts";

interface PredictionState {
  /** The prediction on the screen. */
  shown?: { stack: number; number: number; edits: Edits; news: News };
  /** Why the latest edits have no prediction. The last one stays. */
  failed?: Unpredicted & { edits: Edits };
  isBusy: boolean;
}

export const usePrediction = create<PredictionState>(() => ({ isBusy: false }));

/** Most predictions list the same instances, and the view then needs no translation. */
function keepsView(before: StackSummary | undefined, now: StackSummary | undefined, list?: Checklist): boolean {
  const { stack, lens, cause, filters } = currentView();
  const hasLens = now?.lenses.some(({ id }) => id === lens);
  const hasCauses = [cause ?? [], filters.causes].flat().every((id) => list?.causes.has(id));
  return sameItems(before?.names ?? [], now?.names ?? []) && (stack !== now?.index || (!!hasLens && hasCauses));
}

function swap(stack: number, client: Client, summary: Summary, checklists: Checklist[]): void {
  const { session } = useSession.getState();
  if (!session) return;
  const { isAtStart } = useChoices.getState();
  const before = { summary: session.summary, checklists: useMarks.getState().checklists };
  if (!keepsView(before.summary.stacks[stack], summary.stacks[stack], checklists[stack])) {
    const translate = withinStack(stack, before, { summary, checklists });
    if (isAtStart) useChoices.setState(translate(currentView()));
    else continueChoices(translate);
  }
  startMarks({ checklists, format1Ids: [], marks: NO_MARKS });
  useSession.setState({ session: { ...session, client, summary } });
}

/** The edits that are to be predicted now. A prediction is shown only in its own stack. */
function wanted(): { stack: number; edits: Edits } | undefined {
  const { stack } = useChoices.getState();
  const { edits, isTried } = editsOf(stack ?? -1);
  return stack !== undefined && isTried && hasEdits(edits) ? { stack, edits } : undefined;
}

/** The parser may notice a mistake some lines away from it, and the text was sound before these lines changed. */
function amongEdited(at: Unpredicted["at"], edits: Edits, stack: number): Unpredicted["at"] {
  if (!at) return undefined;
  const sound =
    usePrediction.getState().shown?.edits.files[at.file] ?? filesOf(stack).find(({ path }) => path === at.file)?.text;
  const [then = [], now = []] = [sound, edits.files[at.file]].map((text) => text?.split("\n"));
  const first = now.findIndex((line, index) => line !== then[index]) + 1;
  const last = now.findLastIndex((line, index) => line !== then[index + then.length - now.length]) + 1;
  return first > 0 ? { ...at, line: Math.max(first, Math.min(at.line, last)) } : at;
}

/** One prediction is made at a time. What is typed meanwhile goes into the next. */
async function catchUp(): Promise<void> {
  const { real } = useEdits.getState();
  const { shown, failed, isBusy } = usePrediction.getState();
  const next = wanted();
  if (!real) return;
  if (shown && shown.stack !== next?.stack) {
    usePrediction.setState({ shown: undefined });
    swap(shown.stack, real.client, real.summary, real.checklists);
  }
  if (failed && (!next || next.edits === shown?.edits)) usePrediction.setState({ failed: undefined });
  if (!next || isBusy || next.edits === shown?.edits || next.edits === failed?.edits) return;
  const { stack, edits } = next;
  usePrediction.setState({ isBusy: true });
  const result = await real.client
    .predict(stack, edits, shown?.number ?? 0)
    .catch((error): Unpredicted => ({ problem: problemOf(error) }));
  if (real !== useEdits.getState().real) return;
  if (wanted()?.stack !== stack) usePrediction.setState({ isBusy: false });
  else if ("problem" in result)
    usePrediction.setState({ isBusy: false, failed: { ...result, edits, at: amongEdited(result.at, edits, stack) } });
  else {
    const { number, summary, checklist, news } = result;
    const [client, stacks] = [real.client.at(number), real.summary.stacks.with(stack, summary)];
    const { lens, filters, whatIf } = currentView();
    // The worker would be idle until the panes have rendered and asked. A fault shows when they do.
    client.ask((queries) => queries.prepare({ stack, lens, filters, whatIf })).catch(() => undefined);
    swap(stack, client, { ...real.summary, stacks }, real.checklists.with(stack, checklist));
    usePrediction.setState({ isBusy: false, failed: undefined, shown: { stack, number, edits, news } });
  }
  // The panes ask their questions first, or steady typing would keep the worker from ever answering them.
  setTimeout(catchUp);
}

useEdits.subscribe(({ real }, before) => {
  if (real !== before.real) usePrediction.setState({ shown: undefined, failed: undefined, isBusy: false });
  else void catchUp();
});
useChoices.subscribe(({ stack }, before) => stack !== before.stack && queueMicrotask(catchUp));
