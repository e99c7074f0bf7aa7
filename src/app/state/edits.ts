// The reader's edits to each stack, which last as long as the tab.
import * as v from "valibot";
import { create } from "zustand";
import { remember } from "../../model/collections.ts";
import { digest } from "../../model/digest.ts";
import { type EditorFile, type Edits, hasEdits, NO_EDITS } from "../../model/editing.ts";
import { type Problem, problemOf } from "../worker/protocol.ts";
import { useMarks } from "./marks.ts";
import { type Session, useSession } from "./session.ts";
import { readSetting, writeSetting } from "./storage.ts";

const MAX_UNDOS = 100;
/** Keys that follow each other this closely are undone together. */
const BURST_MS = 1500;

const StoredSchema = v.object({
  /** `of` is a digest of the text that was edited, since another plan may have the same id. */
  files: v.array(v.object({ path: v.string(), of: v.string(), text: v.string() })),
  replace: v.array(v.string()),
});

export interface StackEdits {
  /** Missing until they are first needed. */
  files?: EditorFile[] | { problem: Problem };
  edits: Edits;
  past: Edits[];
  /** False while the reader looks at the real plan. */
  isTried: boolean;
}

const UNEDITED: StackEdits = { edits: NO_EDITS, past: [], isTried: false };

interface EditsState {
  /** The review as it was opened, whatever is shown. */
  real?: Pick<Session, "id" | "client" | "summary"> & Pick<ReturnType<typeof useMarks.getState>, "checklists">;
  stacks: Record<number, StackEdits>;
}

export const useEdits = create<EditsState>(() => ({ stacks: {} }));

export const editsOf = (stack: number, state = useEdits.getState()): StackEdits => state.stacks[stack] ?? UNEDITED;

const loading = new Map<number, Promise<EditorFile[]>>();
const digests = new WeakMap<EditorFile, string>();
const digestOf = (file: EditorFile): string => remember(digests, file, () => digest(file.text, 12));
const storageKey = (stack: number): string => `whyplan:edits:${useEdits.getState().real?.checklists[stack]?.plan}`;
const storedEdits = (stack: number): v.InferOutput<typeof StoredSchema> | undefined =>
  readSetting(storageKey(stack), StoredSchema, "sessionStorage");

export const hasStoredEdits = (stack: number): boolean => storedEdits(stack) !== undefined;

function change(stack: number, fields: Partial<StackEdits>): void {
  useEdits.setState(({ stacks }) => ({ stacks: { ...stacks, [stack]: { ...editsOf(stack), ...fields } } }));
}

export function filesOf(stack: number): EditorFile[] {
  const { files } = editsOf(stack);
  return Array.isArray(files) ? files : [];
}

function restored(stack: number, files: EditorFile[]): Edits {
  const { files: texts = [], replace = [] } = storedEdits(stack) ?? {};
  const fitting = texts.filter(({ path, of }) => files.some((file) => file.path === path && digestOf(file) === of));
  return { files: Object.fromEntries(fitting.map(({ path, text }) => [path, text])), replace };
}

/** The files of a stack, and with them the edits that were made before a reload. Empty if they cannot be read. */
export function loadFiles(stack: number): Promise<EditorFile[]> {
  return remember(loading, stack, async () => {
    const { real } = useEdits.getState();
    const files = await real?.client
      .askSource(async (source) => source.files(stack))
      .catch((error) => ({ problem: problemOf(error) }));
    if (real !== useEdits.getState().real) return [];
    change(stack, { files, edits: Array.isArray(files) ? restored(stack, files) : NO_EDITS });
    return filesOf(stack);
  });
}

function put(stack: number, edits: Edits, past: Edits[]): void {
  change(stack, { edits, past, isTried: true });
  const files = filesOf(stack).flatMap((file) => {
    const text = edits.files[file.path];
    return text === undefined ? [] : [{ path: file.path, of: digestOf(file), text }];
  });
  writeSetting(storageKey(stack), hasEdits(edits) ? { ...edits, files } : null, "sessionStorage");
}

let lastTyped = Number.NEGATIVE_INFINITY;

/** A file that is back at its own text is no longer an edit. */
export function edit(stack: number, { files, replace }: Partial<Edits>, isTyped = false): void {
  const { edits, past } = editsOf(stack);
  const isOwnText = ([path, text]: [string, string]): boolean =>
    filesOf(stack).some((file) => file.path === path && file.text === text);
  const changed = Object.entries({ ...edits.files, ...files }).filter((entry) => !isOwnText(entry));
  const goesOn = isTyped && performance.now() - lastTyped < BURST_MS && past.length > 0;
  lastTyped = isTyped ? performance.now() : Number.NEGATIVE_INFINITY;
  const next = { files: Object.fromEntries(changed), replace: replace ?? edits.replace };
  put(stack, next, goesOn ? past : [...past.slice(1 - MAX_UNDOS), edits]);
}

export function discardEdits(stack: number): void {
  edit(stack, { files: Object.fromEntries(filesOf(stack).map(({ path, text }) => [path, text])), replace: [] });
}

export function undoEdit(stack: number): void {
  const { past } = editsOf(stack);
  lastTyped = Number.NEGATIVE_INFINITY;
  put(stack, past.at(-1) ?? NO_EDITS, past.slice(0, -1));
}

export function showTried(stack: number, isTried: boolean): void {
  change(stack, { isTried });
}

useSession.subscribe(({ session }) => {
  if (!session || session.id === useEdits.getState().real?.id) return;
  const { id, client, summary } = session;
  loading.clear();
  useEdits.setState({ real: { id, client, summary, checklists: useMarks.getState().checklists }, stacks: {} });
});
