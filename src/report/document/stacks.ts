import type { StackEntry } from "../overview/stacks.ts";
import { code, say } from "../phrase.ts";
import { type Content, joined, more, section, some, text } from "./blocks.ts";
import type { Material } from "./material.ts";
import { namesOf } from "./parts.ts";

const MAX_UNCHANGED_NAMED = 40;

function entryCells({ name, severity, headline, flags, counts, stack }: StackEntry): Content {
  const isRead = stack !== undefined;
  const changes = isRead ? joined(" · ", [headline], counts.length > 0 && [{ counts }]) : ["unknown"];
  const alert = isRead ? flags.join(", ") : "could not be read";
  return { kind: "cells", cells: [[code(name)], changes, alert ? [{ alert, severity }] : []] };
}

/** One row for each stack, the worst first. */
export function stackBlocks({ view, review, several }: Material): Content {
  if (!several) return undefined;
  const needsGist = ({ stack, counts }: StackEntry): boolean =>
    view !== "comment" && stack !== undefined && (counts.length === 0 || !!review.stacks[stack]?.detail.apply);
  const rest = (left: StackEntry[]): Content => more(say`and ${left.length} more, none of them worse`);
  const rows = some(several.entries, { priority: "stacks", rest }, (entry, at) => [
    at === 0 && { kind: "cells", cells: [["Stack"], ["Changes"], ["Look out for"]], isHead: true },
    entryCells(entry),
    needsGist(entry) && { kind: "section", under: text(entry.text) },
  ]);
  const quiet = several.unchanged.map(({ name }) => name);
  const others = quiet.length > 0 && text(say`No changes in ${namesOf(quiet, MAX_UNCHANGED_NAMED)}.`);
  return section("Stacks", [rows, others], { fold: ["Each stack"] });
}
