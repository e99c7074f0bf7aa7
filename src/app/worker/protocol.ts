import type { InputSet, StackInputs } from "../../model/input-set.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Stack } from "../../model/review.ts";
import type { Unused } from "../../open/set/index.ts";
import type { Focus } from "../../query/graph/focus.ts";
import type { Folds } from "../../query/graph/fold.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";
import type { Filters } from "../../query/search.ts";
import type { Counts } from "../../report/answers.ts";

/** A file that is not read yet. Inside a dropped folder, its name is its path. */
export interface PickedFile {
  name: string;
  blob: Blob;
}

/** The page reads files for the worker, which WebKit does not let read them when the app is opened from a file. */
export type ReadBlob = (blob: Blob) => Promise<ArrayBuffer>;

/** `added` are the ids of the items that have just come. */
export type Input = { set: InputSet<PickedFile>; added: string[] } | { hash: string; embedded?: string };

/** What the open review was worked out from. To change the review, open a changed `set`. */
export interface OpenInputs {
  set: InputSet<PickedFile>;
  /** By stack. */
  stacks: (StackInputs & Pick<Stack["detail"], "input" | "configuration"> & { comparedWith?: string })[];
  unused: (Pick<Unused, "item" | "why"> & { message?: string })[];
  /** By item: what went wrong with a part of it. */
  problems: Record<string, string>;
}

/** A Refusal as plain data, since an error loses its fields between threads. */
export interface Problem {
  message: string;
  advice: string;
  commands: string[];
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return { message: error.message, advice: error.advice, commands: error.commands };
  // A value that is decoded on demand may be refused late, and only an error's name and message leave the worker.
  if (error instanceof Error && error.name === "Refusal")
    return { message: error.message, advice: "The rest of the plan can still be read.", commands: [] };
  const detail = error instanceof Error ? error.message : String(error);
  return {
    message: `whyplan failed: ${detail}`,
    advice: "Open the file again. If it fails again, please report it.",
    commands: [],
  };
}

export interface ViewFilters extends Filters {
  /** Cause ids. */
  causes: string[];
}

export interface Question {
  stack: number;
  lens: string;
  filters: ViewFilters;
  whatIf: WhatIf;
}

export interface PictureQuestion extends Question {
  /** The reader's folds, and those of the level of detail. */
  folds: Folds;
  usual?: Folds;
  focus?: Focus;
}

interface LensTab {
  id: string;
  name: string;
  empty: string;
  count?: number;
}

export interface StackSummary {
  index: number;
  name: string;
  label: string;
  /** Missing for a state. */
  planLine?: string;
  /** How many instances the filter for each action shows. */
  counts: Counts;
  lenses: LensTab[];
  /** Each instance's address, with the key of a deposed object. */
  names: string[];
  firstSelection?: number;
  /** Set where the worker has the whole files. */
  source?: "editable" | "read-only";
  isPredicted?: boolean;
  /** The instances whose action a prediction only guesses. */
  unsure: ReadonlySet<number>;
}

/** The little of a Review that the page holds. */
export interface Summary {
  stacks: StackSummary[];
  canReveal: boolean;
  /** The view parameters of the link that it came from. */
  view: string;
  /** Missing for the review of a link or a page. */
  inputs?: OpenInputs;
}
