import type { Excerpt } from "../../model/review-parts.ts";
import type { FindingCard } from "../answers.ts";
import { type FindingGroup, needsAttention } from "../causes/rows.ts";
import type { ToldSteps } from "../causes/told-steps.ts";
import { code, say } from "../phrase.ts";
import type { Text } from "./blocks.ts";
import {
  type Content,
  codeBlock,
  folded,
  joined,
  type Line,
  optional,
  section,
  some,
  text,
  verbatim,
} from "./blocks.ts";
import { doubt, namesOf, stepBlocks } from "./parts.ts";

const MAX_DETAILED = 8;
const MAX_TITLES = 20;
const MAX_NAMED = 8;
const MAX_PATCH_LINES = 24;
export const SEVERITY_LABELS = { danger: "Danger", warning: "Warning", note: "Note" };

interface Telling {
  /** Without it, every finding has all of its steps. */
  told?: ToldSteps;
  namesStacks?: boolean;
  /** An excerpt that the reader has just seen. */
  seen?: Excerpt;
}

export const isDanger = ({ card }: FindingGroup): boolean => card.severity === "danger" && !card.accepted;

/** The severity is a word too, for a reader who cannot see the colour. */
export function findingTitle({ severity, accepted, title, evidence }: FindingCard, after: Line = []): Text {
  const label = accepted ? `Accepted ${severity}` : SEVERITY_LABELS[severity];
  return text([...title, ...doubt("inferred", evidence === "inferred"), ...after], {
    marker: { kind: "label", label, tone: accepted ? undefined : severity },
  });
}

function fixBlock({ text: words, code = "", patch = "", result }: NonNullable<FindingCard["fix"]>): Content {
  const patchLines = some(patch.split("\n"), { short: MAX_PATCH_LINES, rest: "line" }, verbatim);
  return text(words, {
    marker: { kind: "label", label: "Fix", tone: "fix" },
    under: [
      !!code && codeBlock("", code.split("\n").map(verbatim)),
      !!patch && folded(["The patch"], codeBlock("diff", patchLines)),
      result && text(result),
    ],
  });
}

function acceptanceBlock({ members }: FindingGroup): Content {
  const [head, ...entries] = new Set(members.flatMap(({ card }) => card.acceptance?.split("\n") ?? []));
  if (head === undefined) return undefined;
  const lines = some(entries, { short: MAX_TITLES, comment: MAX_TITLES, rest: "line" }, verbatim);
  return text(say`To accept it, add this to ${code(".whyplan.yml")}:`, {
    under: codeBlock("yaml", [verbatim(head), lines]),
  });
}

function* findingDetails(group: FindingGroup, { told, namesStacks, seen }: Telling): Iterable<Content> {
  const { card, members } = group;
  const stacks = members.map(({ stack }) => stack.detail.name);
  yield text(card.text);
  yield ({ view }) => {
    const limit = view === "all" ? Number.POSITIVE_INFINITY : view === "comment" ? MAX_NAMED : undefined;
    const where = joined(
      ", in ",
      card.addresses.length > 1 && namesOf(card.addresses, limit),
      namesStacks && namesOf(stacks, limit),
    );
    return where.length > 0 && text(["In ", ...where, "."]);
  };
  // A note or an accepted finding needs no proof.
  const isOpen = needsAttention(group);
  const stack = members[0]?.stack;
  yield optional({ priority: "findingSteps", comment: Number(isOpen) }, () => [
    stepBlocks(!told || !stack ? card.steps : isOpen ? told.untold(stack, card.steps) : [], seen),
    card.fix && fixBlock(card.fix),
    acceptanceBlock(group),
  ]);
}

/** The worst first. Past a few, a short text has only their titles, but it has those of all dangers. */
export function findingBlocks(groups: FindingGroup[], telling: Telling = {}): Content {
  const short = Math.max(MAX_TITLES, groups.filter(isDanger).length);
  return some(groups, { priority: "findings", short, rest: "finding" }, (group, at) => ({ view }) => ({
    ...findingTitle(group.card, [" ", { tag: group.card.rule }]),
    isSpaced: view !== "short" || at <= MAX_DETAILED,
    under: optional({ short: Number(at < MAX_DETAILED) }, () => findingDetails(group, telling)),
  }));
}

export const findingsSection = (groups: FindingGroup[], telling?: Telling): Content =>
  section("Look before you apply", findingBlocks(groups, telling), { isFlush: true });
