import { sumOf } from "../model/collections.ts";
import { NOT_SHOWN } from "../model/not-shown.ts";
import type { Diff } from "./diff.ts";

/** How many attributes stay the same. One entry stands for all those that the Review only counts. */
export function unchangedCount({ unchanged }: Diff): number {
  const countOf = ({ path, before }: Diff["unchanged"][number]): number =>
    path[0] === NOT_SHOWN && typeof before === "number" ? before : 1;
  return sumOf(unchanged, countOf);
}
