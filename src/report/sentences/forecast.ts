import { unique } from "../../model/collections.ts";
import { isOf } from "../../model/finding.ts";
import { allForecasts, type Forecast } from "../../model/forecast.ts";
import { formatPath, overlaps, type Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { holdsSecret } from "../../model/shown-shape.ts";
import { type Difference, differences } from "../../query/values/compare.ts";
import type { Phrase } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { andMore, changeClause, leading } from "./change.ts";
import { failureText } from "./failure.ts";

const VERBS: Record<string, string> = { create: "be created", delete: "be destroyed", replace: "be replaced" };

/** "will be replaced", "may change". */
export function forecastFate({ action, detail }: Forecast): string {
  if (detail.fails) return "will fail to plan";
  return `${detail.may ? "may" : "will"} ${Object.hasOwn(VERBS, action) ? VERBS[action] : "change"}`;
}

/** Two secrets look the same here, so those that differ are named by the reasons. */
function forecastDifferences({ address, detail: { before, after, reasons } }: Forecast): Difference[] {
  const found = differences(before, after, address.startsWith("output.") ? [address.slice("output.".length)] : []);
  if (found.length > 0 || !holdsSecret(after)) return found;
  return reasons.map(({ into }) => ({ path: into, before, after, note: "sensitive value" }));
}

/** "`input` goes from 14 to 60". With `at`, only what differs there. */
export function forecastChange(forecast: Forecast, at: Path = []): Phrase | undefined {
  const { fails, failure, reasons } = forecast.detail;
  if (failure?.kind === "prevent-destroy")
    return say`it would be ${forecast.action === "replace" ? "replaced" : "destroyed"}, and has ${code("prevent_destroy")}`;
  if (failure?.kind === "expression" && failure.name) return say`its ${code(failure.name)} ends in an error`;
  if (failure) return failureText(failure);
  if (fails) return say`it reads something that will be gone`;
  const found = forecastDifferences(forecast).filter(({ path }) => overlaps(path, at));
  const lead = leading(found);
  const change = lead && say`${changeClause(lead.first)}${andMore(lead.more)}`;
  const names = unique(reasons.filter(({ into }) => into.length > 0).map(({ into }) => formatPath(into)));
  if (change || names.length > 0) return change ?? say`${listOf(names.map((name) => code(name)))}`;
  return forecast.action === "update" ? say`its keys are not known until then` : undefined;
}

/** The stacks to apply before this one is planned again, in order. */
export function stacksBefore({ findings }: Stack): string[] {
  const found = findings.find(({ rule, detail }) => rule === "upstream-changes" && detail.variant !== "mocked");
  return (found && isOf(found, "upstream-changes") && found.detail.stacks) || [];
}

/** "once `network` and `data` are applied" */
export function onceApplied(names: string[]): Phrase {
  if (names.length === 0) return say`once the stacks that it reads are applied`;
  if (names.length > 3) return say`once ${code(names.at(-1) ?? "")} and the stacks before it are applied`;
  return say`once ${listOf(names.map((name) => code(name)))} ${names.length > 1 ? "are" : "is"} applied`;
}

/** For a plan with no changes of its own, in place of "what exists matches the configuration". */
export function forecastGist(stack: Stack): Phrase | undefined {
  const { forecast = [], detail } = stack;
  const when = onceApplied(stacksBefore(stack));
  const isGuess = stack.findings.some((one) => one.rule === "upstream-changes" && one.detail.evidence === "inferred");
  if (allForecasts(stack).some((one) => one.detail.fails))
    return say`But planning will ${isGuess && "probably "}fail ${when}.`;
  const unsure = forecast.filter((one) => one.detail.may).length;
  const sure = forecast.length - unsure;
  if (sure > 0)
    return say`But ${plural(sure, "resource")} will ${isGuess && "probably "}change${unsure > 0 && say`, and ${unsure} more may,`} ${when}.`;
  if (unsure > 0) return say`But ${plural(unsure, "resource")} may change ${when}.`;
  const following = detail.joined?.mayFollow.length ?? 0;
  if (following > 0) return say`But ${plural(following, "resource")} may change ${when}, if that replaces something.`;
  return detail.joined?.outputs.length ? say`But its outputs may change ${when}.` : undefined;
}
