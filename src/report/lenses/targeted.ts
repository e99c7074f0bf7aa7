import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { isChange } from "../../query/actions.ts";
import { coverageOf } from "../../query/coverage.ts";
import type { Role } from "../../query/lenses/scope.ts";
import { type Targeted, targetedOf } from "../../query/lenses/targeted.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Section } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { type Absence, cannotTell } from "../sentences/absence.ts";
import { attribute } from "../sentences/names.ts";
import {
  agree,
  groupName,
  type Item,
  type LensReport,
  listed,
  MOST_BRIEF,
  nothingToShow,
  section,
  subjectOf,
  told,
  withFate,
} from "./lens-report.ts";
import { takenAlong, unmatchedTexts } from "./scope-parts.ts";

function staleText(stack: Stack, { stale }: Targeted, instances: number[]): Phrase {
  const link = stack.detail.links[stale.get(instances[0] ?? -1) ?? -1];
  const { instances: [from = -1] = [], path = [] } = stack.detail.sources[link?.source ?? -1] ?? {};
  const part = path.length > 0 && say`${attribute(path)} of `;
  return say`It ${link?.evidence === "inferred" && "probably "}reads ${part}${withFate(stack, from)}.`;
}

function sectionsOf(
  stack: Stack,
  scope: Targeted,
  having: (role: Role) => number[],
  staleItems: Item[],
  pulled: Item[],
): Section[] {
  const { missing, stale, options } = scope;
  const guess = stack.targeting?.detail.inferred;
  const unaffected = having("left-out").filter((at) => !stale.has(at));
  const absent =
    missing.length > 0
      ? [
          {
            text: say`Not in the state either, so a full plan may create ${listOf(
              missing.map((address) => code(address)),
              20,
            )}.`,
          },
        ]
      : [];
  const leftOut = options.exclude
    ? takenAlong(stack, scope, unaffected)
    : listed(stack, say`This plan does not show whether these would change.`, unaffected);
  return [
    ...section(
      "Matches nothing",
      unmatchedTexts(stack, scope).map((text) => ({ text })),
    ),
    ...section("Left out, but reads a change", staleItems),
    ...section(guess ? "Asked for (inferred)" : "Asked for", listed(stack, [], having("asked"))),
    ...section("Excluded", listed(stack, [], having("excluded"))),
    ...section("Pulled in", pulled),
    ...section("Left out", [...leftOut, ...absent]),
    ...section("In the plan", listed(stack, [], having("kept"))),
  ];
}

/** Only a saved plan records its options. The warning in a printed plan comes after all else. */
function untargeted(stack: Stack): Absence {
  const flags = say`${code("-target")} or ${code("-exclude")}`;
  if (stack.predicted || stack.detail.input === "saved-plan")
    return { isSure: true, text: say`This plan was made without ${flags}.` };
  const { changes } = coverageOf(stack);
  if (changes && changes !== "trimmed")
    return { isSure: false, text: cannotTell("whether this plan is targeted", changes) };
  return { isSure: true, text: say`This plan shows no sign of ${flags}.` };
}

/** What a plan made with `-target` or `-exclude` covers. */
export function targetedReport(stack: Stack): LensReport {
  const scope = targetedOf(stack);
  if (!scope)
    return nothingToShow(
      stack.detail.input === "saved-plan" ? "Not targeted" : "No sign of targeting",
      untargeted(stack),
    );
  const { resources } = coverageOf(stack);
  if (resources === "unlisted" || resources === "cut-off")
    return {
      headline: "This plan is targeted",
      gist: cannotTell("what it leaves out or pulls in", resources),
      brief: [],
      sections: [],
    };
  const byRole = groupBy(scope.roles.keys(), (at) => scope.roles[at]);
  const having = (role: Role): number[] => byRole.get(role) ?? [];
  const stale = [...groupBy(scope.stale.keys(), indexOf(stack).blockOf).values()].map((instances) => ({ instances }));
  const staleItems = told(stack, stale, ({ instances }) => ({
    subject: subjectOf(stack, instances),
    text: staleText(stack, scope, instances),
  }));
  const pulled = takenAlong(stack, scope, having("pulled"));
  const out = having("left-out").length + having("excluded").length + scope.missing.length;
  const isCounted = out > 0 || (!resources && stack.detail.configuration !== "none");
  const pulledChanges = having("pulled").filter((at) => stack.instances[at] && isChange(stack.instances[at])).length;
  const along = having("left-out").length + scope.missing.length;
  const parts = scope.options.exclude
    ? say`${code("-exclude")} names ${having("excluded").length}${along > 0 && say` and takes ${along} along`}.`
    : say`In the plan: ${having("asked").length} asked for and ${having("pulled").length} pulled in${pulledChanges > 0 && `, of which ${plural(pulledChanges, "changes", "change")}`}.`;
  const reading =
    scope.stale.size > 0 &&
    say`${scope.stale.size} of them ${agree(scope.stale.size, "reads", "read")} something that changes. `;
  const guess =
    stack.targeting?.detail.inferred &&
    say` The targets are inferred: ${stack.detail.input === "printed-plan" ? "a printed plan" : "plan JSON"} does not record them${stack.detail.tool === "opentofu" && say`, nor whether it was ${code("-exclude")}`}.`;
  return {
    headline: isCounted ? `${plural(out, "resource")} left out` : "This plan is targeted",
    gist: say`${reading}${parts}${guess}`,
    brief: [
      ...unmatchedTexts(stack, scope),
      ...pulled.flatMap(({ details = [] }) => details).slice(0, 1),
      ...stale
        .slice(0, MOST_BRIEF)
        .map(({ instances }) => say`${groupName(stack, instances)}: ${staleText(stack, scope, instances)}`),
    ],
    sections: sectionsOf(stack, scope, having, staleItems, pulled),
  };
}
