import type { FoundOrigin } from "../../language/walk.ts";
import type { Naming, Reason, Start } from "./reason.ts";

export interface Root {
  reason: Reason;
  start: Start;
  naming: Naming;
  chosen?: FoundOrigin;
  rivals: FoundOrigin[];
  /** On the first root of a cause: in how many other places the same edit is made. */
  otherPlaces?: number;
}

/** One cause: the roots that share it, the one that names it first. */
export type Group = [Root, ...Root[]];
