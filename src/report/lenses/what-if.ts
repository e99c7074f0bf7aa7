import { groupBy, unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { isOlder } from "../../model/version.ts";
import { isChange, isOnPlanLine } from "../../query/actions.ts";
import { coverageOf } from "../../query/coverage.ts";
import { instancesWhere } from "../../query/lenses/blocks.ts";
import { changesOf, isInScope, type Role, type Scope, uncoveredMoves } from "../../query/lenses/scope.ts";
import { whatIfFindings } from "../../query/lenses/what-if-findings.ts";
import { indexOf, shareIndex } from "../../query/stack-index.ts";
import type { FindingCard, Phrase, Section } from "../answers.ts";
import { findingCards } from "../findings/index.ts";
import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { absenceOf } from "../sentences/absence.ts";
import { BETTER_INPUT } from "../sentences/doubt.ts";
import { agree, changesText, type Item, type LensReport, section } from "./lens-report.ts";
import { scopeRows, takenAlong, unmatchedTexts } from "./scope-parts.ts";

/** Where the real plan would fail, or could differ from this answer. */
export function whatIfWarnings(stack: Stack, scope: Scope): Phrase[] {
  const { configuration, tool, version, input, trimmed, mode, blocks, hasAppliedDependencies } = stack.detail;
  const moves = uncoveredMoves(stack, scope.options).map((address) => code(address));
  const { exclude, destroy } = scope.options;
  const destroyed = destroy ? changesOf(stack, scope).included.map(indexOf(stack).blockOf) : [];
  const guarded = unique(destroyed)
    .filter((block) => blocks[block]?.preventDestroy)
    .map((block) => code(block));
  const escaped = scope.escaped.map((at) => code(stack.instances[at]?.address ?? "", at));
  const isPartial =
    !["state", "trimmed", undefined].includes(coverageOf(stack).configuration) || mode === "refresh-only";
  const warnings = [
    trimmed && say`This is only part of the plan, so the real scope may be wider. Open the whole plan to be sure.`,
    moves.length > 0 &&
      say`${{ strong: "The plan would be refused" }}: the targets must cover both addresses of a pending move, and they leave out ${listOf(moves)}.`,
    escaped.length > 0 &&
      say`${listOf(escaped)} ${{ strong: "would still be destroyed" }}: when a module instance is removed, a key in an address does not stop its resources from being deleted.`,
    guarded.length > 0 &&
      say`${{ strong: "The plan would be refused" }}: ${listOf(guarded)} ${agree(guarded.length, "has", "have")} ${code("prevent_destroy")}.`,
    destroy &&
      input !== "state" &&
      !hasAppliedDependencies &&
      (mode !== "normal" || stack.instances.some(isChange)) &&
      say`A destroy follows the dependencies as they were last applied, which ${input === "saved-plan" ? "whyplan does not read from a plan this large" : "plan JSON does not hold"}. Where one has changed since, the real destroy may differ.`,
    exclude &&
      (tool !== "opentofu" || isOlder(version, "1.9")) &&
      say`${code("-exclude")} needs OpenTofu 1.9 or later.`,
    isPartial &&
      !destroy &&
      say`This plan does not cover everything, so a new one may hold changes that are not shown here.`,
    input === "state" &&
      !destroy &&
      say`A state holds no changes, and may lack dependencies that the configuration has.`,
    input !== "state" &&
      configuration !== "source" &&
      say`Without all the source, a dependency may be missing here. ${BETTER_INPUT}`,
  ];
  return [...unmatchedTexts(stack, scope), ...warnings.filter((warning) => Array.isArray(warning))];
}

/** The findings that the real plan would raise, worded as if it were made. */
export function whatIfCards(stack: Stack, scope: Scope): FindingCard[] {
  const findings = whatIfFindings(stack, scope);
  if (findings.length === 0) return [];
  const { addresses, exclude } = scope.options;
  const [targets, excludes] = exclude ? [[], addresses] : [addresses, []];
  const imagined = { ...stack, findings, targeting: { targets, excludes, leftOut: [], detail: {} } };
  shareIndex(stack, imagined);
  return findingCards(imagined);
}

function sectionsOf(stack: Stack, scope: Scope, later: number[]): Section[] {
  const { exclude, destroy } = scope.options;
  const byRole = groupBy(scope.roles.keys(), (at) => scope.roles[at]);
  const having = (role: Role): number[] => byRole.get(role) ?? [];
  const rows = (instances: number[], inScope: boolean): Item[] =>
    instances.length > 0 ? [{ text: [], rows: scopeRows(stack, scope, instances, inScope) }] : [];
  if (!exclude) {
    return [
      ...section("Asked for", rows(having("asked"), true)),
      ...section(destroy ? "Destroyed with it" : "Pulled in", takenAlong(stack, scope, having("pulled"))),
      ...section(destroy ? "Not destroyed" : "Left for later", rows(later, false)),
    ];
  }
  const along = later.filter((at) => scope.roles[at] === "left-out");
  return [
    ...section("Excluded", rows(having("excluded"), false)),
    ...section(destroy ? "Spared with it" : "Left for later with it", takenAlong(stack, scope, along)),
    ...section(destroy ? "Destroyed" : "Still in the plan", rows(changesOf(stack, scope).included, true)),
  ];
}

/** Counts as the "Plan:" line does. Reads and moves count only where there is nothing else. */
function includedHeadline(stack: Stack, included: number[], later: number[]): string {
  const onPlanLine = new Set(instancesWhere(stack, isOnPlanLine));
  const count = (changes: number[]): number =>
    changes.filter((at) => onPlanLine.size === 0 || onPlanLine.has(at)).length;
  const total = count(included) + count(later);
  if (total === 0)
    return coverageOf(stack).configuration ? "No change is known to be included" : "There are no changes to include";
  return `Would include ${formatCount(count(included))} of ${plural(total, "change")}`;
}

/** What a plan with these options would hold. */
export function whatIfReport(stack: Stack, scope: Scope): LensReport {
  const { included, later } = changesOf(stack, scope);
  const total = included.length + later.length;
  const warnings = whatIfWarnings(stack, scope);
  const shared = { brief: warnings, sections: sectionsOf(stack, scope, later) };
  if (scope.options.destroy) {
    const along = included.filter((at) => scope.roles[at] === "pulled").length;
    const gist = scope.options.exclude
      ? say`${plural(later.length, "resource")} would be spared.`
      : along > 0
        ? say`${formatCount(along)} of them only for depending on a target.`
        : absenceOf(stack, "destroyedAlong").text;
    return {
      ...shared,
      headline: `Would destroy ${formatCount(included.length)} of ${plural(total, "resource")}`,
      gist,
    };
  }
  const inScope = instancesWhere(stack, (_, at) => isInScope(scope.roles[at])).length;
  const left =
    later.length > 0 ? say`Left for later: ${changesText(stack, later)}.` : absenceOf(stack, "leftForLater").text;
  return {
    ...shared,
    headline: includedHeadline(stack, included, later),
    gist: say`${plural(inScope, "resource")} in scope. ${total > 0 && left}`,
  };
}
