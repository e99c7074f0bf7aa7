import type { Applied, AppliedStep, Apply, ApplyError, Outcome } from "../../model/applied.ts";
import { groupBy } from "../../model/collections.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { isChange } from "../../query/actions.ts";
import { blockedByFailure, byOutcome } from "../../query/applied.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Overview, Phrase, Section } from "../answers.ts";
import { causesOf, chainOf } from "../causes/chains.ts";
import { agree, listed, section } from "../lenses/lens-report.ts";
import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { toolName } from "../sentences/action.ts";

type Item = Section["items"][number];

/** How many errors are shown with their chain. The rest get a line each. */
const MAX_ERRORS = 3;
const MAX_NAMED = 20;
const OUTCOMES: [Outcome | undefined, string][] = [
  ["done", "done"],
  ["failed", "failed"],
  ["partial", "half replaced"],
  ["skipped", "never started"],
  [undefined, "not known"],
];
const RESULTS = { succeeded: "Apply succeeded", failed: "Apply failed", unknown: "Apply did not finish in this log" };
const LEFT: [NonNullable<Applied["left"]>, Phrase][] = [
  ["missing", say`${{ strong: "Destroyed, and not created again:" }}`],
  ["tainted", say`${{ strong: "Left tainted." }} A provisioner failed, so the next plan replaces:`],
  ["deposed", say`${{ strong: "Old object left deposed." }} It exists beside the new one until the next apply:`],
  ["maybe-tainted", say`Creation failed. If the object exists anyway, it is tainted:`],
];
const DONE = { create: "created", update: "updated", delete: "destroyed", read: "read" };
const DOING = { create: "creating", update: "updating", delete: "destroying", read: "reading" };

const positionsWhere = ({ instances }: Stack, test: (instance: Instance) => unknown): number[] =>
  instances.flatMap((instance, at) => (test(instance) ? at : []));

const namesOf = (stack: Stack, instances: number[]): Phrase =>
  listOf(instances.map((at) => code(stack.instances[at]?.address ?? "", at)));

export function formatSeconds(seconds: number): string {
  if (seconds < 1) return "under 1s";
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}h ` : ""}${hours || minutes ? `${minutes}m ` : ""}${Math.round(seconds % 60)}s`;
}

function stepText({ action, state, seconds }: AppliedStep): string {
  const time = seconds === undefined ? "" : ` ${state === "done" ? "in" : "after"} ${formatSeconds(seconds)}`;
  if (state === "done") return DONE[action] + time;
  return `${state === "failed" ? "failed while" : "still"} ${DOING[action]}${time}`;
}

/** What apply did to one instance, as a sentence. */
export function appliedText({ outcome, detail: { applied, finishesApply } }: Instance): Phrase | undefined {
  if (finishesApply) return say`This change finishes the apply that failed.`;
  if (!applied) return undefined;
  if (outcome === "skipped") return say`Apply never started this change.`;
  if (applied.steps.length === 0)
    return outcome ? say`Apply: ${outcome}.` : say`The log does not say what apply did here.`;
  const half = outcome === "partial" && ". The other half of the replacement never started";
  return say`Apply: ${applied.steps.map(stepText).join(", ")}${half}.`;
}

/** In place of the plan's own headline and gist, once it has been applied. */
export function appliedAnswer(stack: Stack): Pick<Overview, "headline" | "gist"> | undefined {
  const { apply } = stack.detail;
  if (!apply) return undefined;
  const counts = OUTCOMES.flatMap(([outcome, words]) => {
    const count = byOutcome(stack).get(outcome)?.length;
    return count ? `${formatCount(count)} ${words}` : [];
  });
  const missing = positionsWhere(stack, ({ detail }) => detail.applied?.left === "missing");
  const soFar = apply.result === "unknown" && ", as far as the log goes";
  const loss =
    missing.length > 0 &&
    say`${namesOf(stack, missing)} ${agree(missing.length, "was", "were")} destroyed and not created again${soFar}. `;
  const extra =
    apply.unplanned.length > 0 &&
    ` Apply also took ${plural(apply.unplanned.length, "step")} that the plan does not have.`;
  return { headline: RESULTS[apply.result], gist: say`${loss}Changes: ${counts.join(", ") || "none"}.${extra}` };
}

function instanceOf(stack: Stack, { address }: ApplyError): number | undefined {
  const candidates = address === undefined ? [] : indexOf(stack).atAddress(address);
  return candidates.find((each) => stack.instances[each]?.outcome === "failed") ?? candidates[0];
}

function errorLine(stack: Stack, error: ApplyError): Phrase {
  const { address, message, file, line } = error;
  const summary = message?.split("\n")[0];
  const where = address === undefined ? toolName(stack) : code(address, instanceOf(stack, error));
  const place = file !== undefined && say` (${code(line ? `${file}:${line}` : file)})`;
  return say`${where}${place}: ${summary ? { value: summary } : "the message is left out"}`;
}

function errorItems(stack: Stack, error: ApplyError): Item[] {
  const at = instanceOf(stack, error);
  const detail = error.message?.split("\n").slice(1).join(" ").trim();
  const [first] = at === undefined ? [] : causesOf(stack, at);
  const steps = at !== undefined && first ? chainOf(stack, at, first.cause, first.last).steps : [];
  return [
    {
      text: say`${{ strong: "Error" }} in ${errorLine(stack, error)}`,
      details: detail ? [say`${{ value: detail }}`] : [],
    },
    ...namedItem(
      say`Why it was in the plan:`,
      steps.map(({ text }, index) => say`Step ${index + 1}: ${text}`),
    ),
    ...listed(stack, say`Never started because of it:`, blockedByFailure(stack).get(at ?? -1) ?? []),
  ];
}

function namedItem(text: Phrase, names: Phrase[]): Item[] {
  const more = names.length > MAX_NAMED ? [say`and ${names.length - MAX_NAMED} more`] : [];
  return names.length > 0 ? [{ text, details: [...names.slice(0, MAX_NAMED), ...more] }] : [];
}

function nextPlanSections(stack: Stack): Section[] {
  const { earlierApply } = stack.detail;
  if (!earlierApply) return [];
  const finishing = positionsWhere(stack, ({ detail }) => detail.finishesApply);
  const others = positionsWhere(stack, (instance) => isChange(instance) && !instance.detail.finishesApply);
  return section("After the failed apply", [
    ...listed(stack, say`${plural(finishing.length, "change finishes", "changes finish")} it:`, finishing),
    ...listed(stack, say`${plural(others.length, "change is", "changes are")} not left over from it:`, others),
    ...namedItem(
      say`Not done then, and not in this plan:`,
      earlierApply.dropped.map((address) => say`${code(address)}`),
    ),
  ]);
}

/** What is broken now, then the errors, then where apply departed from the plan. These lead the answer. */
export function appliedSections(stack: Stack): Section[] {
  const { apply } = stack.detail;
  return (apply ? ownSections(stack, apply) : nextPlanSections(stack)).map((each) => ({ ...each, leads: true }));
}

function ownSections(stack: Stack, apply: Apply): Section[] {
  const left = groupBy(stack.instances.keys(), (at) => stack.instances[at]?.detail.applied?.left);
  // A replacement that creates first keeps the old object when the new one is tainted.
  const keptOld = left.get("tainted")?.filter((at) => stack.instances[at]?.detail.createsFirst) ?? [];
  left.set("deposed", [...(left.get("deposed") ?? []), ...keptOld]);
  const [skipped, unknown] = [byOutcome(stack).get("skipped") ?? [], byOutcome(stack).get(undefined) ?? []];
  const errors = apply.errors.slice(0, MAX_ERRORS).flatMap((error) => errorItems(stack, error));
  const explained = new Set(errors.flatMap(({ rows = [] }) => rows.flatMap(({ instances }) => instances)));
  const told = new Set(apply.errors.map(({ address }) => address));
  const untold = (byOutcome(stack).get("failed") ?? []).filter((at) => !told.has(stack.instances[at]?.address));
  const succeeded = apply.result === "succeeded";
  return [
    ...section(
      "Broken now",
      LEFT.flatMap(([state, text]) => listed(stack, text, left.get(state) ?? [])),
    ),
    ...section("Errors", [
      ...errors,
      ...namedItem(
        say`Other errors:`,
        apply.errors.slice(MAX_ERRORS).map((error) => errorLine(stack, error)),
      ),
      ...listed(stack, say`${errors.length > 0 ? "Also failed" : "Failed"}:`, untold),
      ...listed(
        stack,
        say`Never started, as apply stopped:`,
        succeeded ? [] : skipped.filter((at) => !explained.has(at)),
      ),
    ]),
    ...section("Not as planned", [
      ...namedItem(
        say`Apply did this, and the plan does not have it. The log may belong to a later plan:`,
        apply.unplanned.map(({ address, action }) => say`${DOING[action]} ${code(address)}`),
      ),
      ...listed(
        stack,
        say`Apply reported success, but never ran these. An update is left out when its unknown values turn out unchanged. Plan again to be sure:`,
        succeeded ? [...skipped, ...(byOutcome(stack).get("partial") ?? [])] : [],
      ),
    ]),
    ...section("Not in the log", listed(stack, say`The log does not say whether these were done:`, unknown)),
  ];
}

/** How one step went for several instances: "done in 3s", "2 done in up to 1m 4s, 1 failed". */
export function stepSummary(stack: Stack, instances: number[], action: AppliedStep["action"]): string | undefined {
  if (!stack.detail.apply) return undefined;
  const steps = instances.map((at) => {
    const { outcome, detail } = stack.instances[at] ?? {};
    const step = detail?.applied?.steps.find((each) => each.action === action);
    const unlogged = outcome === "done" ? "done" : outcome ? "never started" : "not in the log";
    return { words: step?.state ?? unlogged, seconds: step?.seconds };
  });
  const groups = [...groupBy(steps, ({ words }) => words)];
  return groups
    .map(([words, group]) => {
      const longest = group.reduce((most, { seconds = -1 }) => Math.max(most, seconds), -1);
      const time =
        longest < 1
          ? ""
          : ` ${words === "done" ? "in" : "after"} ${group.length > 1 ? "up to " : ""}${formatSeconds(longest)}`;
      return `${groups.length > 1 ? `${formatCount(group.length)} ` : ""}${words}${time}`;
    })
    .join(", ");
}
