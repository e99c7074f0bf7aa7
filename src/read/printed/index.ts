import type { ApplyLog } from "../../model/applied.ts";
import { sumOf, uniqueBy } from "../../model/collections.ts";
import { emptyModule } from "../../model/configuration.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Plan } from "../../model/plan.ts";
import { logsIn } from "../apply/index.ts";
import { plannedOutput, unchanged } from "../change.ts";
import { objectKey } from "../identity.ts";
import { joinInstances, type ResourceChange } from "../instances.ts";
import { streamsOf } from "../log/streams.ts";
import { APPLY_END, APPLY_STEP, NO_CHANGES, PLAN_HEADING } from "../log/wording.ts";
import { sortInvocations } from "../order.ts";
import { tooMany } from "../refusals.ts";
import { withoutCommentMarkup } from "./comments.ts";
import { gapIn } from "./gaps.ts";
import { changeSource } from "./resources.ts";
import { changesOf, holdsPlan, type Section, SectionReader } from "./sections.ts";
import { unprintedObject } from "./unprinted.ts";

const OUTPUT_ACTIONS: Record<string, string> = { "+": "create", "-": "delete", "~": "update" };
const ERROR = /^(│ )?Error: /;

const says = ({ remarks }: Section, pattern: RegExp): boolean => remarks.some((line) => pattern.test(line));

function modeOf(section: Section): Plan["mode"] {
  // `-invoke` plans in this mode, as its saved plan says.
  if (says(section, /will invoke the following action/) && changesOf(section).length === 0) return "refresh-only";
  if (says(section, /^This is a refresh-only plan|infrastructure still matches the configuration/))
    return "refresh-only";
  if (says(section, /No objects need to be destroyed|^Do you really want to destroy|^Destroy complete!/))
    return "destroy";
  // Since Terraform 1.1, any other plan says why it destroys something.
  const changes = changesOf(section);
  const destroysAll =
    changes.length > 0 &&
    changes.length >= section.refreshed.length &&
    changes.every(
      ({ change, details, identity }) => change.action === "delete" && !details.reason && !identity.deposed,
    );
  return destroysAll && section.refreshed.length > 0 && says(section, /used the selected providers/)
    ? "destroy"
    : "normal";
}

function instancesOf(section: Section): Plan["instances"] {
  const listed = (name: string): ResourceChange[] =>
    uniqueBy(
      section.resources.filter((resource) => resource.section === name),
      ({ identity }) => objectKey(identity),
    );
  const [changes, drift] = [listed("changes"), listed("drift")];
  const mentioned = new Set(
    [...changes, ...drift].flatMap(({ identity, details }) => [identity.address, details.movedFrom]),
  );
  const unchangedObjects = uniqueBy(
    section.refreshed.flatMap(({ address, deposed, id }) => (deposed ? [] : unprintedObject(address, id))),
    ({ identity }) => identity.address,
  ).filter(({ identity }) => !mentioned.has(identity.address));
  // An object that drifted and does not change is still part of the plan.
  const changed = new Set(changes.map(({ identity }) => objectKey(identity)));
  const keptDrift = drift
    .filter(({ identity, change }) => change.action === "update" && !changed.has(objectKey(identity)))
    .map((entry) => ({ ...entry, change: unchanged(entry.change.after, entry.change.sensitiveAfter) }));
  return joinInstances([...changes, ...unchangedObjects, ...keptDrift], drift, []);
}

const isApplied = ({ rest }: Section): boolean => rest.some((line) => APPLY_STEP.test(line) || APPLY_END.test(line));

/** The runs that follow a plan in its log may be those of other stacks. */
function applyLogOf(section: Section): ApplyLog | undefined {
  if (!isApplied(section)) return undefined;
  const { label, rest, totals: planned = [0, 0, 0] } = section;
  const changed = new Set(changesOf(section).map(({ identity }) => identity.address));
  return logsIn({ label, lines: [...rest] }).find(({ steps, totals }) =>
    steps.length > 0 ? steps.some(({ address }) => changed.has(address)) : !totals || `${totals}` === `${planned}`,
  );
}

function planOf(name: string, section: Section, gap = gapIn(section)): Plan {
  const version = section.remarks
    .map((line) => /^(?:Terraform|OpenTofu) v(\d+\.\d+\.\d+)$/.exec(line)?.[1])
    .find(Boolean);
  return {
    name,
    input: "printed-plan",
    workingDirectory: section.folder,
    tool: says(section, /\bOpenTofu (used|will|planned|has|detected|v\d)|to the OpenTofu/) ? "opentofu" : "terraform",
    version: version ?? "",
    mode: modeOf(section),
    errored: section.hasFailed,
    complete: says(section, /Warning: Resource targeting is in effect/) ? false : undefined,
    gap,
    listsRefreshed: section.refreshed.length > 0,
    applyLog: applyLogOf(section),
    instances: instancesOf(section),
    outputs: uniqueBy(section.outputs, (output) => output.name).map(({ name: output, sign, sides }) =>
      plannedOutput(output, changeSource(OUTPUT_ACTIONS[sign] ?? "update", sides)),
    ),
    checks: [],
    postponed: section.resources.flatMap(({ section: part, identity }) =>
      part === "postponed" ? { address: identity.address, reason: "unknown" } : [],
    ),
    invocations: sortInvocations(section.invocations),
    variables: new Map(),
    configuration: emptyModule(),
    problems: [],
    stored: () => undefined,
    previousResult: () => undefined,
  };
}

/** A log that plans and then shows or applies that plan prints it twice. */
function isRepeated(section: Section, next: Section | undefined): boolean {
  if (!next || next.label !== section.label || says(next, /^Initializing /)) return false;
  const text = ({ resources, outputs, invocations }: Section): string =>
    JSON.stringify([
      resources.map(({ identity, change }) => [identity, change.before(), change.after()]),
      outputs,
      invocations,
    ]);
  const isSame = `${next.totals}` === `${section.totals}` && text(next) === text(section);
  // `show` does not list what the refresh found.
  if (isSame && next.refreshed.length === 0) next.refreshed = section.refreshed;
  return isSame;
}

/** A job's summary may quote the last line of a plan that is printed in full elsewhere. */
function isQuote(section: Section, all: Section[]): boolean {
  const isBare = ({ resources, outputs, hasActions, hasEnded, hasFailed }: Section): boolean =>
    resources.length + outputs.length === 0 && !hasActions && !hasEnded && !hasFailed;
  return (
    !section.folder &&
    isBare(section) &&
    all.some((other) => !isBare(other) && `${other.totals}` === `${section.totals}`)
  );
}

/**
 * The plans that `plan` or `show` printed in a text: a terminal, a CI log or a comment on a pull request.
 * An error alone is no plan, unless the text `hasJson`: it then stands for a run beside those plans.
 */
export function readPrintedPlans(name: string, text: string, hasJson: boolean): Plan[] {
  const streams = streamsOf(withoutCommentMarkup(text));
  if (!hasJson && !streams.some(({ lines }) => lines.some((line) => PLAN_HEADING.test(line)))) return [];
  const readers = streams.map((stream) => new SectionReader(stream));
  const all = readers.flatMap(({ sections }) => sections);
  // Among the runs that Terragrunt interleaves, one may fail before it prints a plan.
  for (const section of all) section.hasFailed ||= !!section.label && !holdsPlan(section) && says(section, ERROR);
  const stopsInRefresh = (section: Section): boolean => section.refreshed.length > 0 && !isApplied(section);
  const found = all.filter((section) => holdsPlan(section) || section.hasFailed || stopsInRefresh(section));
  const sections = found.filter((section, index) => !isRepeated(section, found[index + 1]) && !isQuote(section, found));
  if (sections.length > LIMITS.plansPerFile) throw tooMany("plans", LIMITS.plansPerFile);
  const announced = sumOf(readers, (reader) => reader.announced);
  const saidUnchanged = sumOf(readers, (reader) => reader.unchanged);
  const shownUnchanged = sections.filter((section) => says(section, NO_CHANGES)).length;
  const missing =
    announced > sections.length + Math.max(0, saidUnchanged - shownUnchanged)
      ? `The comment is about ${announced} projects, but the text holds ${sections.length}.`
      : undefined;
  const lostPart = all.some((section) => section.isShortened && !holdsPlan(section))
    ? "Part of the output is missing from this text."
    : undefined;
  return sections.map((section, index) => {
    const isNamed = sections.every((other) => other === section || other.label !== section.label);
    const numbered = sections.length > 1 ? `${section.label || name} (${index + 1})` : name;
    const label = sections.length > 1 || section.folder ? section.label : "";
    return planOf(isNamed && label ? label : numbered, section, gapIn(section) ?? missing ?? lostPart);
  });
}
