import { expose } from "comlink";
import { type Marks, NO_MARKS } from "../../model/marks.ts";
import { type Opened, openFiles, openFragment } from "../../open/index.ts";
import { type Checklist, checklistOf } from "../../query/ticks.ts";
import { planIdOf } from "../../share/plan-id.ts";
import { KeyRefusal } from "../../share/seal.ts";
import { loadFiles, lonePlanJson } from "./files.ts";
import { type Input, type Outcome, type PickedFile, type Problem, problemOf } from "./protocol.ts";
import { type Queries, queriesOf } from "./queries.ts";
import { type Sharing, sharingOf } from "./sharing.ts";
import { after, type Earlier } from "./succession.ts";

type OnProgress = (stage: string) => void;

export interface Opening {
  input: Input;
  /** Of an encrypted page, as the reader typed it. */
  key?: string;
  earlier?: Earlier;
}

/** What the page needs to show ticks and notes without asking. */
export interface Reviewing {
  checklists: Checklist[];
  /** Those that the review came with, or took over from the earlier one. */
  marks: Marks;
}

export type Result = (Extract<Outcome, { summary: unknown }> & Reviewing) | { problem: Problem; needsKey?: boolean };

let held: { queries: Queries; sharing: Sharing } | undefined;

function current(): NonNullable<typeof held> {
  if (!held) throw new Error("No review is open.");
  return held;
}

async function read(
  { input, key, earlier }: Opening,
  onProgress?: OnProgress,
): Promise<{ opened?: Opened; awaitingSource?: PickedFile }> {
  if ("hash" in input) {
    const hash = key === undefined ? input.hash : `${new URLSearchParams({ key })}&${input.hash.slice(1)}`;
    const opened = await openFragment(hash, input.embedded);
    return { opened: opened && after(earlier, opened) };
  }
  const files = await loadFiles(input.files, input.awaitingSource);
  const opened = await openFiles(files, { onProgress, key });
  const [stack, other] = opened.review.stacks;
  const lacksSource = !other && stack?.detail.input === "plan-json" && stack.detail.configuration !== "source";
  const isSamePlanWithSource = files.length > input.files.length;
  return {
    opened: isSamePlanWithSource ? opened : after(earlier, opened),
    awaitingSource: lacksSource ? lonePlanJson(files) : undefined,
  };
}

const reader = {
  /** Reads a small plan and forgets it, so that the parser's wasm is compiled before the real one comes. */
  async warm(input: Input): Promise<void> {
    await read({ input });
  },
  async open(opening: Opening, onProgress: OnProgress): Promise<Result | undefined> {
    try {
      const { opened, awaitingSource } = await read(opening, onProgress);
      if (!opened) return undefined;
      const { stacks, detail } = opened.review;
      const checklists = stacks.map((stack) => checklistOf(stack, planIdOf(stack)));
      held = { queries: queriesOf(opened), sharing: sharingOf(opened.review, checklists) };
      return { summary: { ...held.queries.summary(), awaitingSource }, checklists, marks: detail.marks ?? NO_MARKS };
    } catch (error) {
      return { problem: problemOf(error), needsKey: error instanceof KeyRefusal };
    }
  },
  get queries(): Queries {
    return current().queries;
  },
  get sharing(): Sharing {
    return current().sharing;
  },
};

export type Reader = typeof reader;

expose(reader);
