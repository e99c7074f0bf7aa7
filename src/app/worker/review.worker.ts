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
import { filesAddedTo, isPlan, type LoadedFile, loadFiles } from "./files.ts";
import { type Input, type OpenFiles, type Problem, problemOf, type ReadBlob, type Summary } from "./protocol.ts";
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
  readBlob: ReadBlob,
  onProgress?: OnProgress,
): Promise<{ opened?: Opened; readFrom?: OpenFiles }> {
  if ("hash" in input) {
    const hash = key === undefined ? input.hash : `${new URLSearchParams({ key })}&${input.hash.slice(1)}`;
    return { opened: await openFragment(hash, input.embedded) };
  }
  const dropped = await loadFiles(input.files, readBlob);
  const openAll = async (
    files: LoadedFile[],
    before = input.before,
  ): Promise<{ opened: Opened; readFrom: OpenFiles }> => {
    const opened = await openFiles(files, {
      onProgress,
      key,
      before: before && (await loadFiles(before, readBlob)),
      unchangedValues: "on-demand",
    });
    const lacksSource = opened.review.stacks.every(
      ({ detail }) => /^(plan-json|printed-plan)$/.test(detail.input) && detail.configuration !== "source",
    );
    return { opened, readFrom: { files: files.map(({ name, blob }) => ({ name, blob })), lacksSource, before } };
  };
  const earlier = await filesAddedTo(dropped, input.open, readBlob);
  // A log that prints its own plan need not be about the one that is open.
  return openAll([...earlier, ...dropped], earlier.length > 0 ? input.open?.before : undefined).catch((error) =>
    earlier.length > 0 && dropped.some(isPlan) ? openAll(dropped) : Promise.reject(error),
  );
}

function checklistsOf({ secretPrint }: Opened, review: Review): Checklist[] {
  return review.stacks.map((stack, index) => {
    const list = checklistOf(stack, planIdOf(stack), holdsOnlyPart(review));
    for (const [position, change] of list.changes) change.secretPrint = secretPrint(index, position);
    return list;
  });
}

function arrive(opened: Opened, { earlier, evenIfOlder }: Opening, readFrom?: OpenFiles): Result {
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
  const summary = { ...held.queries.summary(), readFrom };
  return { ...brought, summary, relation, checklists, format1Ids: review.stacks.map(format1IdOf) };
}

const reader = {
  /** Reads a small plan and forgets it, so that the parser's wasm is compiled before the real one comes. */
  async warm(input: Input, readBlob: ReadBlob): Promise<void> {
    await read({ input }, readBlob);
  },
  async open(opening: Opening, readBlob: ReadBlob, onProgress: OnProgress): Promise<Result | undefined> {
    try {
      const { opened, readFrom } = await read(opening, readBlob, onProgress);
      return opened && arrive(opened, opening, readFrom);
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
