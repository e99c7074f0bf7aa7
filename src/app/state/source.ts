// The place that the Source lens shows, and the changes that whyplan makes for the reader.
import type { Remote } from "comlink";
import { create } from "zustand";
import type { Edits } from "../../model/editing.ts";
import { problemOf } from "../worker/protocol.ts";
import type { SourceQueries } from "../worker/source.ts";
import type { SourcePlace } from "../worker/source-marks.ts";
import { navigate, useChoices } from "./choices.ts";
import { edit, editsOf, loadFiles } from "./edits.ts";
import { showProblem, useSession } from "./session.ts";
import type { OpenStack } from "./use-answer.ts";

export interface Visit extends SourcePlace {
  stack: number;
  /** The reader asked for this place, so the editor does not leave it for the selection. */
  isAsked?: boolean;
  /** The keyboard goes there too. */
  takesFocus?: boolean;
  /** Stands at the end of the line until the first edit. */
  hint?: string;
}

/** Each visit is a new object, so that the editor goes to the same line again. */
export const useVisit = create<{ visit?: Visit }>(() => ({}));

useSession.subscribe(
  ({ session }, before) => session?.id !== before.session?.id && useVisit.setState({ visit: undefined }),
);

/** Ends the visit, and stays in its file. */
export function leaveVisit(): void {
  const { visit } = useVisit.getState();
  if (visit?.isAsked && !visit.hint) useVisit.setState({ visit: { stack: visit.stack, file: visit.file, line: 0 } });
}

useChoices.subscribe(({ lens }) => lens !== "source" && leaveVisit());

export function openSource(visit: Visit): void {
  navigate({ lens: "source", pane: "graph" });
  useVisit.setState({ visit: { ...visit, isAsked: true } });
}

function firstDifference(one: string, other: string): number {
  const lines = other.split("\n");
  return one.split("\n").findIndex((line, at) => line !== lines[at]) + 1 || lines.length;
}

type Asking = (source: Remote<SourceQueries>, edits: Edits) => ReturnType<SourceQueries["withFix"]>;

async function tryChange({ client, index: stack }: OpenStack, ask: Asking): Promise<void> {
  const files = await loadFiles(stack);
  const { edits } = editsOf(stack);
  const result = await client
    .askSource((source) => ask(source, edits))
    .catch((error) => ({ problem: problemOf(error) }));
  if ("problem" in result) return showProblem(result.problem);
  const [[file, text] = ["", ""]] = Object.entries(result.files);
  const before = edits.files[file] ?? files.find(({ path }) => path === file)?.text ?? "";
  edit(stack, result);
  openSource({ stack, file, line: firstDifference(before, text) });
}

export const tryFix = (stack: OpenStack, fix: string): Promise<void> =>
  tryChange(stack, (source, edits) => source.withFix(stack.index, fix, edits));

export const undoCause = (stack: OpenStack, cause: string): Promise<void> =>
  tryChange(stack, (source, edits) => source.withoutCause(stack.index, cause, edits));

export async function setReplaced(
  { index: stack, planLine }: OpenStack,
  address: string,
  isOn: boolean,
): Promise<void> {
  await loadFiles(stack);
  const others = editsOf(stack).edits.replace.filter((one) => one !== address);
  edit(stack, { replace: isOn ? [...others, address] : others });
  // A state opens on all of its resources, among which one change is hard to find.
  if (planLine === undefined) navigate({ lens: "source" });
}
