import { expose } from "comlink";
import { type Marks, NO_MARKS } from "../../model/marks.ts";
import type { Review } from "../../model/review.ts";
import { type Opened, openFiles, openFragment } from "../../open/index.ts";
import { type Outline, outlineOf } from "../../query/compare-ticks.ts";
import { holdsOnlyPart } from "../../query/partial.ts";
import { type Checklist, checklistOf } from "../../query/ticks.ts";
import type { ValueChoice } from "../../share/hide.ts";
import { format1IdOf, planIdOf } from "../../share/plan-id.ts";
import { KeyRefusal } from "../../share/seal.ts";
import { loadFiles, lonePlanJson } from "./files.ts";
import { type Input, type PickedFile, type Problem, problemOf, type Summary } from "./protocol.ts";
import { type Queries, queriesOf } from "./queries.ts";
import { type Sharing, sharingOf } from "./sharing.ts";
import { after, type Earlier, type Relation, relationOf } from "./succession.ts";

type OnProgress = (stage: string) => void;

export interface Opening {
  input: Input;
  /** Of an encrypted page, as the reader typed it. */
  key?: string;
  earlier?: Earlier;
  /** Opens a reply about an older plan in place of the newer one. */
  evenIfOlder?: boolean;
}

/** What the page needs to show ticks and notes without asking. */
export interface Reviewing {
  checklists: Checklist[];
  /** By stack: the id under which format 1 stored its marks. */
  format1Ids: string[];
  /** Those that the review came with, or took over from the earlier one. */
  marks: Marks;
}

export interface Arrived extends Reviewing {
  summary: Summary;
  relation: Relation;
  wasEncrypted: boolean;
  /** What its sender hid. */
  hidden: ValueChoice[];
}

/** A review of an older plan than the open one. Only its marks are taken. */
export interface LateReply extends Pick<Arrived, "marks" | "wasEncrypted" | "hidden"> {
  outline: Outline;
}

export type Result = Arrived | { lateReply: LateReply } | { problem: Problem; needsKey?: boolean };

let held: { queries: Queries; sharing: Sharing } | undefined;

function current(): NonNullable<typeof held> {
  if (!held) throw new Error("No review is open.");
  return held;
}

async function read(
  { input, key }: Opening,
  onProgress?: OnProgress,
): Promise<{ opened?: Opened; awaitingSource?: PickedFile }> {
  if ("hash" in input) {
    const hash = key === undefined ? input.hash : `${new URLSearchParams({ key })}&${input.hash.slice(1)}`;
    return { opened: await openFragment(hash, input.embedded) };
  }
  const files = await loadFiles(input.files, input.awaitingSource);
  const opened = await openFiles(files, { onProgress, key });
  const [stack, other] = opened.review.stacks;
  const lacksSource = !other && stack?.detail.input === "plan-json" && stack.detail.configuration !== "source";
  return { opened, awaitingSource: lacksSource ? lonePlanJson(files) : undefined };
}

function checklistsOf({ secretPrint }: Opened, review: Review): Checklist[] {
  return review.stacks.map((stack, index) => {
    const list = checklistOf(stack, planIdOf(stack), holdsOnlyPart(review));
    for (const [position, change] of list.changes) change.secretPrint = secretPrint(index, position);
    return list;
  });
}

function arrive(opened: Opened, { earlier, evenIfOlder }: Opening, awaitingSource?: PickedFile): Result {
  const own = checklistsOf(opened, opened.review);
  const relation = earlier ? relationOf(opened.review, own, earlier) : "unrelated";
  const review = earlier && relation === "newer" ? after(earlier, opened.review) : opened.review;
  const { marks = NO_MARKS, hidden = [] } = review.detail;
  const brought = { marks, hidden, wasEncrypted: opened.wasEncrypted };
  if (relation === "older" && !opened.canReveal && !evenIfOlder) {
    return { lateReply: { ...brought, outline: outlineOf(review, planIdOf) } };
  }
  const checklists = review === opened.review ? own : checklistsOf(opened, review);
  held = { queries: queriesOf({ ...opened, review }), sharing: sharingOf(review, checklists) };
  const summary = { ...held.queries.summary(), awaitingSource };
  return { ...brought, summary, relation, checklists, format1Ids: review.stacks.map(format1IdOf) };
}

const reader = {
  /** Reads a small plan and forgets it, so that the parser's wasm is compiled before the real one comes. */
  async warm(input: Input): Promise<void> {
    await read({ input });
  },
  async open(opening: Opening, onProgress: OnProgress): Promise<Result | undefined> {
    try {
      const { opened, awaitingSource } = await read(opening, onProgress);
      return opened && arrive(opened, opening, awaitingSource);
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
