import { groupBy, unique } from "../../model/collections.ts";
import { type Finding, RULES, type Rule, SeveritySchema } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { FindingCard, Notice } from "../answers.ts";
import { code, listOf, say } from "../phrase.ts";
import { acceptanceLines } from "./acceptance.ts";
import { accessWidened } from "./access-widened.ts";
import { alwaysChanges } from "./always-changes.ts";
import { applyCycle } from "./apply-cycle.ts";
import { behindBase } from "./behind-base.ts";
import { causesOfFinding } from "./causes.ts";
import { cosmetic } from "./cosmetic.ts";
import { deferredCascade } from "./deferred-cascade.ts";
import { destroyInUse } from "./destroy-in-use.ts";
import { driftReverted } from "./drift-reverted.ts";
import { type Fix, Fold, positionsOf, type Wording } from "./fold.ts";
import { indexShift } from "./index-shift.ts";
import { leftWithout } from "./left-without.ts";
import { missingMoved } from "./missing-moved.ts";
import { destroyUndoesCreate, nameClash } from "./namesakes.ts";
import { installedCall } from "./placement.ts";
import { protectedResource } from "./protected.ts";
import { providerUnknown } from "./provider-unknown.ts";
import { readOwnResource } from "./read-own-resource.ts";
import { replacedParent } from "./replaced-parent.ts";
import { settingsSentence } from "./settings.ts";
import { staleComputed } from "./stale-computed.ts";
import { statefulDestroy } from "./stateful-destroy.ts";
import { targetLeftBehind, targetSkipped } from "./targeting.ts";
import { withEachPatchOnce, withTrial } from "./tried.ts";
import { twoOwners } from "./two-owners.ts";
import { unknownDefaultTags } from "./unknown-default-tags.ts";
import { unknownKeys } from "./unknown-keys.ts";
import { upstreamChanges } from "./upstream-changes.ts";
import { writeOnlyUnsent } from "./write-only-unsent.ts";

const WORDINGS: Record<Rule, Wording> = {
  "access-widened": accessWidened,
  "always-changes": alwaysChanges,
  "apply-cycle": applyCycle,
  "behind-base": behindBase,
  cosmetic,
  "deferred-cascade": deferredCascade,
  "destroy-in-use": destroyInUse,
  "destroy-undoes-create": destroyUndoesCreate,
  "drift-reverted": driftReverted,
  "index-shift": indexShift,
  "left-without": leftWithout,
  "missing-moved": missingMoved,
  protected: protectedResource,
  "name-clash": nameClash,
  "provider-unknown": providerUnknown,
  "read-own-resource": readOwnResource,
  "replaced-parent": replacedParent,
  "stale-computed": staleComputed,
  "stateful-destroy": statefulDestroy,
  "target-left-behind": targetLeftBehind,
  "target-skipped": targetSkipped,
  "two-owners": twoOwners,
  "unknown-default-tags": unknownDefaultTags,
  "unknown-keys": unknownKeys,
  "write-only-unsent": writeOnlyUnsent,
  "upstream-changes": upstreamChanges,
};

const UNFAMILIAR: Wording = {
  alike: () => [],
  word: (fold) => ({
    title: say`A finding at ${fold.subject}`,
    text: say`A newer whyplan raised it. Open this review there to read more.`,
    steps: [],
  }),
};

function wordingOf(name: string): Wording {
  const rule = RULES.find((known) => known === name);
  return rule ? WORDINGS[rule] : UNFAMILIAR;
}

function withMaskedKeys(fix: Fix): Fix {
  if (!fix?.code?.includes('["(sensitive ')) return fix;
  return { ...fix, text: say`${fix.text} A key here is a secret: put the real one in its place.` };
}

function cardOf(stack: Stack, first: Finding, parts: Finding[][]): FindingCard {
  const findings = parts.flat();
  const { rule, address, severity, detail } = first;
  const addresses = findings.map((finding) => finding.address);
  const fold = new Fold(stack, first, findings, parts);
  const { fix, ...words } = wordingOf(rule).word(fold);
  return {
    id: `${rule} ${address}`,
    rule,
    severity,
    accepted: !!detail.accepted,
    evidence: fold.evidence,
    ...words,
    text: say`${words.text}${settingsSentence(first)}`,
    fix: withMaskedKeys(withTrial(stack, first, fix)),
    acceptance: detail.accepted || severity === "note" ? undefined : acceptanceLines(stack, rule, addresses),
    causes: causeIdsOf(stack, findings),
    addresses,
    instances: unique(findings.flatMap((each) => positionsOf(stack, each))),
  };
}

const causeIdsOf = (stack: Stack, findings: Finding[]): string[] =>
  unique(findings.flatMap((finding) => causesOfFinding(stack, finding, positionsOf(stack, finding))));

/** What all the findings of a card agree in, whatever their rule. A fix differs inside an installed module. */
function kindOf(stack: Stack, { rule, severity, address, detail }: Finding): unknown[] {
  return [
    rule,
    severity,
    !!detail.accepted,
    detail.acceptance,
    detail.usualSeverity,
    detail.unconfirmed,
    detail.fix,
    !!installedCall(stack, address),
  ];
}

/** Findings that are alike form a part, and the parts that one cause brings about share a card. */
function foldsOf(stack: Stack, findings: Finding[]): Finding[][][] {
  const parts = groupBy(findings, (finding) =>
    JSON.stringify([...kindOf(stack, finding), ...wordingOf(finding.rule).alike(finding, stack)]),
  );
  const folds = groupBy(parts.values(), (part) => {
    const [first] = part;
    const shared = first && wordingOf(first.rule).alikeUnderOneCause?.(first, stack);
    if (!shared) return part;
    const causes = causeIdsOf(stack, part).sort();
    return causes.length > 0 ? JSON.stringify([...kindOf(stack, first), ...shared, causes]) : part;
  });
  return [...folds.values()];
}

function cardsOf(stack: Stack, findings: Finding[]): FindingCard[] {
  const rank = ({ accepted, severity }: FindingCard): number =>
    (accepted ? SeveritySchema.options.length : 0) + SeveritySchema.options.indexOf(severity);
  const cards = foldsOf(stack, findings)
    .flatMap((parts) => (parts[0]?.[0] ? [cardOf(stack, parts[0][0], parts)] : []))
    .sort((a, b) => rank(a) - rank(b));
  return withEachPatchOnce(cards);
}

/** The worst first, and accepted ones last. `only` keeps those at these instances. */
export function findingCards(stack: Stack, only?: ReadonlySet<number>): FindingCard[] {
  const isShown = (finding: Finding): boolean => !only || positionsOf(stack, finding).some((at) => only.has(at));
  return cardsOf(stack, stack.findings.filter(isShown));
}

/** The findings at an instance or its block, and those that its change sets off elsewhere. */
export function findingCardsAt(stack: Stack, position: number): FindingCard[] {
  const { address } = stack.instances[position] ?? {};
  const block = indexOf(stack).blockOf(position);
  const concerns = (finding: Finding): boolean =>
    finding.address === address ||
    finding.detail.other?.address === address ||
    (finding.rule === "index-shift" && (finding.detail.other?.address ?? finding.address) === block);
  return cardsOf(stack, stack.findings.filter(concerns));
}

export function uncheckedNotices({ detail }: Stack): Notice[] {
  const rules = detail.uncheckedRules.map((rule) => code(rule));
  if (rules.length === 0) return [];
  const better = detail.input === "saved-plan" ? "the plan with all its source" : "the saved plan";
  return [
    {
      severity: "note",
      text: say`Not checked in full: ${listOf(rules, RULES.length)}. To check them, open ${better}.`,
    },
  ];
}
