import type { Expression, Place } from "../../model/expression.ts";
import { lineAt, writtenAt } from "../../model/lines.ts";
import type { Path } from "../../model/path.ts";
import type { ChangedLine } from "../../model/sources.ts";

/** One side of an edit. A value that only a plan records has no place, and a block has no expression. */
export interface Written {
  place?: Place;
  expression?: Expression;
}

/** The smallest thing that differs. What is added has no `before`, and what is removed has no `after`. */
export interface Difference {
  /** Inside the block or file, starting with an argument's name. Empty for a whole block or file. */
  path: Path;
  before?: Written;
  after?: Written;
  /** What is added or removed, unless it is a block, an argument of a function or a piece of text. */
  member?: "argument" | "entry" | "item";
  /** The list or object around what is added or removed, on the side that lacks it. */
  around?: Place;
}

/** What an edit is made in. */
export type Target =
  /** `block` is spelled as a reference to it would be: `aws_vpc.main`, `var.size`, `local.tags`, `module.db`. */
  | { kind: "block"; module: string; block: string; upgrade?: ModuleUpgrade }
  /** A value given to a root variable. `isUsed` is false in a file that the plan was not made with. */
  | { kind: "assignment"; variable: string; isUsed: boolean }
  | { kind: "file"; file: string; isHashed?: boolean }
  | { kind: "provider-version"; provider: string };

export interface Edit extends Difference {
  target: Target;
  /** For a file that a `fileset` gains or loses: its path. */
  listed?: string;
  /** For a line of a Terragrunt file that several inputs are made from: its own name. */
  sharedAs?: string;
}

/** A module call whose code is other than it was, because its source or version is. */
export interface ModuleUpgrade {
  /** The call's address, without keys. Empty for the module that a Terragrunt unit names as its `source`. */
  module: string;
  from?: string;
  to?: string;
  /** To the call's `source` and `version`. There are none when `init` chose a newer version by itself. */
  edits: Edit[];
  /** Whether the old module's source is at hand. */
  isCompared: boolean;
  /** For the root module of a Terragrunt unit: whether a file is the unit's own, and so no part of the upgrade. */
  leavesOut?(file: string): boolean;
  /** The unit is new, and all of its module with it. */
  isNew?: true;
}

export type IsApplied = (edit: Edit) => boolean;
/** Builds what is written when only some of the edits are made. */
export type Patch<Result> = (isApplied: IsApplied) => Result;

const firstLine = ({ file, start }: Place): number => lineAt(file, start);
const isOnOneLine = (place: Place): boolean => !writtenAt(place).includes("\n");

/** The places to show for an edit. An item that leaves or joins a one-line list changes that line. */
export function placesOf({ before, after, around }: Edit): { before?: Place; after?: Place } {
  const line = around && isOnOneLine(around) ? around : undefined;
  return { before: before ? before.place : line, after: after ? after.place : line };
}

/** Undefined for a value that differs between two saved plans and is in no file at hand. */
export function changedLine(edit: Edit): ChangedLine | undefined {
  const { before, after } = placesOf(edit);
  const place = after ?? before;
  if (place) return { file: place.file.path, line: firstLine(place), deleted: !edit.after && !after };
  return edit.target.kind === "file"
    ? { file: edit.listed ?? edit.target.file, line: null, deleted: !edit.after }
    : undefined;
}

export const isWholeBlock = ({ target, path }: Edit): boolean => target.kind === "block" && path.length === 0;
