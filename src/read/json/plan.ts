import { localBlockAddress, parseAddress } from "../../model/address.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import type { Plan, PlannedInstance, PlannedOutput, ReadingProblem } from "../../model/plan.ts";
import { isOlder } from "../../model/version.ts";
import { plannedOutput, wholly } from "../change.ts";
import { jsonChecks, sortChecks } from "../checks.ts";
import { canonicalAddress, objectKey } from "../identity.ts";
import { joinInstances } from "../instances.ts";
import { sortByAddress, sortInvocations, sortRelevant } from "../order.ts";
import { shownObjects } from "../state/shown.ts";
import { type StoredObject, storedOutputs } from "../state/stored.ts";
import { cliVersion, namesOpenTofu } from "../tool.ts";
import { toPath, toValue } from "../values.ts";
import { fieldsBeyond, jsonChange, listedActions, resourceChanges } from "./changes.ts";
import { readConfiguration } from "./configuration.ts";
import type { JsonDocument } from "./documents.ts";
import { type JsonObject, listOf, mapOf, objectOf, objectsOf, textOf } from "./shape.ts";

const SECTIONS = new Set([
  ...["format_version", "terraform_version", "timestamp", "errored", "applyable", "complete", "variables"],
  ...["planned_values", "resource_changes", "resource_drift", "output_changes", "prior_state", "configuration"],
  ...["relevant_attributes", "checks", "condition_results", "deferred_changes"],
  ...["action_invocations", "deferred_action_invocations"],
]);

/** Reads what `show -json` prints for a plan. */
export function readPlanJson(name: string, { json, putOff }: JsonDocument): Plan {
  const priorState = objectOf(json.prior_state, "prior_state");
  const stored = shownObjects(priorState, putOff);
  const instances = joinInstances(
    resourceChanges(json.resource_changes, "resource_changes", putOff),
    resourceChanges(json.resource_drift, "resource_drift", putOff),
    stored,
  );
  const configuration = readConfiguration(json);
  const version = cliVersion(textOf(json.terraform_version, "terraform_version"));
  return {
    name,
    input: "plan-json",
    tool: toolOf(json, version),
    version,
    mode: modeOf(json, instances, configuration),
    plannedAt: typeof json.timestamp === "string" ? json.timestamp : undefined,
    errored: json.errored === true,
    complete: typeof json.complete === "boolean" ? json.complete : undefined,
    instances,
    outputs: outputsOf(json, putOff.expand(objectOf(priorState.values, "a state's values").outputs), configuration),
    checks: sortChecks(jsonChecks(json.checks)),
    postponed: postponedOf(json),
    invocations: invocationsOf(json),
    variables: mapOf(json.variables, "variables", (variable) => toValue(variable.value)),
    configuration,
    relevantAttributes: relevantOf(json),
    problems: [...noveltiesOf(json), ...gapsOf(json)],
    stored: factsLookup(stored),
    previousResult: () => undefined,
  };
}

function factsLookup(objects: StoredObject[]): Plan["stored"] {
  const facts = new Map(objects.map((object) => [objectKey(object.identity), object.facts]));
  return (instance) => facts.get(objectKey(instance));
}

function toolOf(json: JsonObject, version: string): Plan["tool"] {
  const configs = objectOf(json.configuration, "configuration").provider_config;
  const providers = [
    ...objectsOf(json.resource_changes, "resource_changes").map((entry) => textOf(entry.provider_name, "a provider")),
    ...mapOf(configs, "provider_config", (config) => textOf(config.full_name, "a provider")).values(),
  ];
  if (json.complete !== undefined || json.applyable !== undefined) return "terraform";
  if (providers.some(namesOpenTofu)) return "opentofu";
  // Terraform writes `complete` from 1.8 on. A file without `errored` either has been cut down, and proves nothing.
  return version && !isOlder(version, "1.8") && json.errored !== undefined ? "opentofu" : "terraform";
}

function isConfigured(instance: PlannedInstance, root: ModuleConfiguration): boolean {
  let module: ModuleConfiguration | undefined = root;
  for (const step of parseAddress(instance.address)?.modules ?? []) module = module?.calls.get(step.name)?.module;
  return module?.resources.has(localBlockAddress(instance.mode, instance.type, instance.name)) ?? false;
}

/** The JSON does not name its mode. */
function modeOf(json: JsonObject, instances: PlannedInstance[], configuration: ModuleConfiguration): Plan["mode"] {
  const managed = instances.filter((instance) => instance.mode === "managed");
  const planned = managed.filter((instance) => instance.planned);
  if (planned.length === 0) {
    // A plan whose targets match nothing lists no changes either, but it also refreshes nothing.
    const refreshed = json.complete !== false || managed.some((instance) => instance.drift);
    const onlyReads = instances.some((instance) => instance.planned);
    return managed.length > 0 && refreshed && !onlyReads && json.errored !== true ? "refresh-only" : "normal";
  }
  const destroys =
    planned.every(({ action }) => action === "delete" || action === "forget") &&
    planned.some((instance) => !instance.reason && !instance.deposed && isConfigured(instance, configuration));
  return destroys ? "destroy" : "normal";
}

function outputsOf(json: JsonObject, priorOutputs: unknown, configuration: ModuleConfiguration): PlannedOutput[] {
  const stored = storedOutputs(priorOutputs);
  const storedSecrets = new Set(stored.filter((output) => output.sensitiveAfter.length > 0).map(({ name }) => name));
  const outputs = mapOf(json.output_changes, "output_changes", (change, name) => {
    if (change.after_sensitive !== undefined) return plannedOutput(name, jsonChange(change));
    // Before Terraform 0.15 a change carries no marks.
    const marks = wholly(storedSecrets.has(name) || configuration.outputs.get(name)?.sensitive === true);
    return plannedOutput(name, { ...jsonChange(change), sensitiveBefore: marks, sensitiveAfter: marks });
  });
  return [...outputs.values()];
}

function postponedOf(json: JsonObject): Plan["postponed"] {
  return sortByAddress(
    objectsOf(json.deferred_changes, "deferred_changes").map((entry) => ({
      address: textOf(objectOf(entry.resource_change, "a deferred change").address, "an address"),
      reason: textOf(entry.reason, "a reason") || "unknown",
    })),
  );
}

function invocationsOf(json: JsonObject): Plan["invocations"] {
  const invocations = objectsOf(json.action_invocations, "action_invocations").map((entry) => {
    const trigger = objectOf(entry.lifecycle_action_trigger, "an action's trigger");
    return {
      address: textOf(entry.address, "an address"),
      trigger: canonicalAddress(textOf(trigger.triggering_resource_address, "an address")) || undefined,
      event: textOf(trigger.action_trigger_event, "an action's event") || undefined,
    };
  });
  return sortInvocations(invocations);
}

function relevantOf(json: JsonObject): Plan["relevantAttributes"] {
  return sortRelevant(
    objectsOf(json.relevant_attributes, "relevant_attributes").map((entry) => ({
      address: canonicalAddress(textOf(entry.resource, "an address")),
      path: toPath(listOf(entry.attribute, "an attribute path")),
    })),
  );
}

function noveltiesOf(json: JsonObject): ReadingProblem[] {
  const problems: ReadingProblem[] = [];
  if (Number.parseInt(textOf(json.format_version, "format_version"), 10) > 1) {
    const message = "This plan's JSON format is newer than whyplan knows, so parts of it may be misread.";
    problems.push({ kind: "newer-format", message });
  }
  const sections = fieldsBeyond(json, SECTIONS).sort();
  if (sections.length > 0) {
    const names = sections.slice(0, 10).map((section) => section.slice(0, 60));
    problems.push({
      kind: "newer-format",
      message: `whyplan does not know these parts of the plan: ${names.join(", ")}.`,
    });
  }
  return problems;
}

/** Signs that the file was written or cut down by hand. */
function gapsOf(json: JsonObject): ReadingProblem[] {
  const problems: ReadingProblem[] = [];
  const entries = objectsOf(json.resource_changes, "resource_changes");
  const actions = entries.map((entry) => listedActions(objectOf(entry.change, "a change")).join());
  const blank = actions.filter((action) => action === "").length;
  if (blank > 0) {
    const message = `The plan gives no action for ${blank} of its resources, which whyplan shows as unchanged.`;
    problems.push({ kind: "incomplete-input", message });
  }
  if (actions.includes("replace")) {
    const message = 'This plan lists the action "replace", which no CLI writes. It is shown as it is, and not counted.';
    problems.push({ kind: "incomplete-input", message });
  }
  if (!json.configuration && entries.length > 0) {
    const message = "This plan JSON has no configuration section, so it does not say what refers to what.";
    problems.push({ kind: "incomplete-input", message });
  }
  return problems;
}
