import { expose } from "comlink";
import type { InputSet } from "../../model/input-set.ts";
import { type Marks, NO_MARKS } from "../../model/marks.ts";
import type { Review } from "../../model/review.ts";
import { type Opened, type OpenedSet, openFragment } from "../../open/index.ts";
import { holdsOnlyPart } from "../../query/partial.ts";
import { type Checklist, checklistOf } from "../../query/ticks.ts";
import type { ValueChoice } from "../../share/hide.ts";
import { format1IdOf, planIdOf } from "../../share/plan-id.ts";
import { KeyRefusal } from "../../share/seal.ts";
import { NotYet, openPickedSet } from "./files.ts";
import { follow, type History } from "./following.ts";
import { type Held, Reviews } from "./predictions.ts";
import {
  type Input,
  type OpenInputs,
  type PickedFile,
  type Problem,
  problemOf,
  type ReadBlob,
  type Summary,
} from "./protocol.ts";
import { queriesOf } from "./queries.ts";
import { rehearse } from "./rehearsal.ts";
import { replyKind, type Version, versionOf } from "./succession.ts";

type OnProgress = (stage: string) => void;

export interface Opening {
  input: Input;
  /** Of an encrypted page, as the reader typed it. */
  key?: string;
  /** The plans that this browser has seen. */
  versions?: Version[];
  /** The browser holds marks of format 1, which need that format's fingerprints. */
  hasFormat1Marks?: boolean;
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
  /** By stack: the plan that it came after. */
  predecessors: (Version | undefined)[];
  /** By stack: the key of its inputs, if this very plan was open already. */
  keptKeys: (string | undefined)[];
  wasEncrypted: boolean;
  /** What its sender hid. */
  hidden: ValueChoice[];
}

/** A review of the open plan, or of an older one. Only its marks are taken. */
export interface Reply extends Pick<Arrived, "marks" | "wasEncrypted" | "hidden"> {
  isLate: boolean;
  versions: Version[];
}

export type Result = Arrived | { reply: Reply } | { problem: Problem; needsKey?: boolean; waits?: boolean };

type Read = { opened: OpenedSet; set: InputSet<PickedFile> } | { opened: Opened; set?: undefined };

let reviews: Reviews | undefined;

function current(): Reviews {
  if (!reviews) throw new Error("No review is open.");
  return reviews;
}

async function read(
  { input, key, hasFormat1Marks }: Opening,
  readBlob: ReadBlob,
  onProgress?: OnProgress,
): Promise<Read | undefined> {
  if ("set" in input) {
    const fingerprints = hasFormat1Marks ? "also-format-1" : true;
    return openPickedSet(input.set, input.added, readBlob, {
      onProgress,
      key,
      fingerprints,
      unchangedValues: "on-demand",
    });
  }
  const hash = key === undefined ? input.hash : `${new URLSearchParams({ key })}&${input.hash.slice(1)}`;
  const opened = await openFragment(hash, input.embedded);
  return opened && { opened };
}

function inputsOf({ uses, unused, problems }: OpenedSet, set: InputSet<PickedFile>, { stacks }: Review): OpenInputs {
  return {
    set,
    stacks: stacks.flatMap(({ detail: { input, configuration, comparison } }, at) =>
      uses[at] ? { ...uses[at], input, configuration, comparedWith: comparison?.earlier } : [],
    ),
    unused: unused.map(({ item, why, refusal }) => ({ item, why, message: refusal?.message })),
    problems: Object.fromEntries(Array.from(problems, ([item, { message, advice }]) => [item, `${message} ${advice}`])),
  };
}

function checklistsOf({ secretPrint }: Opened, review: Review): Checklist[] {
  return review.stacks.map((stack, index) => {
    const list = checklistOf(stack, planIdOf(stack), holdsOnlyPart(review));
    for (const [position, change] of list.changes) change.secretPrint = secretPrint(index, position);
    return list;
  });
}

async function arrive(
  { opened, set }: Read,
  { versions = [], evenIfOlder, hasFormat1Marks }: Opening,
  marksOf: History["marksOf"],
): Promise<Result> {
  const own = checklistsOf(opened, opened.review);
  const { marks = NO_MARKS, hidden = [] } = opened.review.detail;
  const brought = { marks, hidden, wasEncrypted: opened.wasEncrypted };
  const kind =
    opened.canReveal || evenIfOlder || opened.origins.some(({ log }) => log)
      ? undefined
      : replyKind(opened.review, own, versions);
  if (kind) {
    const about = opened.review.stacks.map((stack) => versionOf(opened.review, stack));
    return { reply: { ...brought, isLate: kind === "late", versions: about } };
  }
  const { review, ...followed } = await follow(opened, own, { versions, marksOf });
  const checklists = review === opened.review ? own : checklistsOf(opened, review);
  reviews = new Reviews({ ...opened, review }, checklists);
  const summary = { ...reviews.real.queries.summary(), inputs: set && inputsOf(opened, set, review) };
  const format1Ids = hasFormat1Marks ? review.stacks.map(format1IdOf) : [];
  return { ...brought, ...followed, marks: review.detail.marks ?? marks, summary, checklists, format1Ids };
}

const reader = {
  /** Reviews and draws a small plan and forgets it, so that the code is compiled before the real one comes. */
  async warm(input: Input, readBlob: ReadBlob): Promise<void> {
    const found = await read({ input }, readBlob);
    if (found) rehearse(queriesOf(found.opened));
  },
  async open(
    opening: Opening,
    readBlob: ReadBlob,
    onProgress: OnProgress,
    marksOf: History["marksOf"],
  ): Promise<Result | undefined> {
    try {
      const found = await read(opening, readBlob, onProgress);
      return found && (await arrive(found, opening, marksOf));
    } catch (error) {
      return { problem: problemOf(error), needsKey: error instanceof KeyRefusal, waits: error instanceof NotYet };
    }
  },
  get held(): Record<number, Held> {
    return current().held;
  },
  predict: (...given: Parameters<Reviews["predict"]>) => current().predict(...given),
};

export type Reader = typeof reader;

expose(reader);
