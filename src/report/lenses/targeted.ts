import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { isChange } from "../../query/actions.ts";
import type { Role } from "../../query/lenses/scope.ts";
import { type Targeted, targetedOf } from "../../query/lenses/targeted.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Section } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { fateOf, nameOf } from "../sentences/names.ts";
import { agree, groupName, type Item, type LensReport, listed, nothingToShow, section, told } from "./lens-report.ts";
import { takenAlong, unmatchedTexts } from "./scope-parts.ts";

function staleText(stack: Stack, { stale }: Targeted, instances: number[]): Phrase {
  const link = stack.detail.links[stale.get(instances[0] ?? -1) ?? -1];
  const [from = -1] = stack.detail.sources[link?.source ?? -1]?.instances ?? [];

  return say`${groupName(stack, instances)} ${link?.evidence === "inferred" && "probably "}reads ${nameOf(stack, from)}, which ${fateOf(stack.instances[from])}.`;
}

function sectionsOf(stack: Stack, scope: Targeted, having: (role: Role) => number[], staleItems: Item[]): Section[] {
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
    : listed(stack, say`Any changes of their own are not shown.`, unaffected);
  return [
    ...section(
      "Matches nothing",
      unmatchedTexts(stack, scope).map((text) => ({ text })),
    ),
    ...section("Left out, but reads a change", staleItems),
    ...section(guess ? "Asked for (inferred)" : "Asked for", listed(stack, [], having("asked"))),
    ...section("Excluded", listed(stack, [], having("excluded"))),
    ...section("Pulled in", takenAlong(stack, scope, having("pulled"))),
    ...section("Left out", [...leftOut, ...absent]),
    ...section("In the plan", listed(stack, [], having("kept"))),
  ];
}

/** What a plan made with `-target` or `-exclude` covers. */
export function targetedReport(stack: Stack): LensReport {
  const scope = targetedOf(stack);
  if (!scope)
    return nothingToShow(
      "Not targeted",
      say`This plan ${stack.detail.input === "saved-plan" ? "was made without" : "shows no sign of"} ${code("-target")} or ${code("-exclude")}.`,
    );
  const byRole = groupBy(scope.roles.keys(), (at) => scope.roles[at]);
  const having = (role: Role): number[] => byRole.get(role) ?? [];
  const stale = [...groupBy(scope.stale.keys(), indexOf(stack).blockOf).values()].map((instances) => ({ instances }));
  const staleItems = told(stack, stale, ({ instances }) => ({ text: staleText(stack, scope, instances) }));
  const out = having("left-out").length + having("excluded").length + scope.missing.length;
  const pulledChanges = having("pulled").filter((at) => stack.instances[at] && isChange(stack.instances[at])).length;
  const parts = scope.options.exclude
    ? say`${having("excluded").length} excluded, ${having("left-out").length + scope.missing.length} more along with that.`
    : say`${having("asked").length} asked for, ${having("pulled").length} pulled in${pulledChanges > 0 && ` (${plural(pulledChanges, "change")})`}.`;
  const reading =
    scope.stale.size > 0 &&
    say` Of those left out, ${scope.stale.size} ${agree(scope.stale.size, "reads", "read")} something that changes.`;
  const guess = stack.targeting?.detail.inferred && " The targets are inferred: plan JSON does not record them.";
  return {
    headline: `${plural(out, "resource")} left out`,
    gist: say`${parts}${reading}${guess}`,
    brief: [...unmatchedTexts(stack, scope), ...staleItems.map(({ text }) => text)].slice(0, 3),
    sections: sectionsOf(stack, scope, having, staleItems),
  };
}
