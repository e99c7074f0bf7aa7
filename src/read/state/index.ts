import { emptyModule } from "../../model/configuration.ts";
import type { Check, Plan } from "../../model/plan.ts";
import { checksOfBlock, jsonChecks, sortChecks } from "../checks.ts";
import { objectKey } from "../identity.ts";
import { joinInstances } from "../instances.ts";
import type { JsonDocument } from "../json/documents.ts";
import { type JsonObject, objectOf, objectsOf, textOf, textsOf } from "../json/shape.ts";
import { cliVersion, namesOpenTofu } from "../tool.ts";
import { shownObjects } from "./shown.ts";
import { byObjectKey, type StoredObject, storedOutputs } from "./stored.ts";
import { v3Objects, v3Outputs } from "./v3.ts";
import { v4Objects } from "./v4.ts";

interface Contents {
  objects: StoredObject[];
  outputs: unknown;
  checks: Check[];
}

function v4Checks(state: JsonObject): Check[] {
  return objectsOf(state.check_results, "check_results").flatMap((block) =>
    checksOfBlock(
      textOf(block.config_addr, "a check's address"),
      textOf(block.status, "a check's status"),
      objectsOf(block.objects, "a check's objects").map((object) => ({
        address: textOf(object.object_addr, "a check's address"),
        status: textOf(object.status, "a check's status"),
        messages: textsOf(object.failure_messages, "failure_messages"),
      })),
    ),
  );
}

function contentsOf({ kind, json, putOff }: JsonDocument): Contents {
  if (kind === "state-v3") return { objects: v3Objects(json), outputs: v3Outputs(json), checks: [] };
  if (kind === "state-v4") return { objects: v4Objects(json), outputs: json.outputs, checks: v4Checks(json) };
  const { outputs } = objectOf(json.values, "a state's values");
  return { objects: shownObjects(json, putOff), outputs, checks: jsonChecks(json.checks) };
}

/** A state reads as a plan in which nothing is planned. */
export function readState(name: string, document: JsonDocument): Plan {
  const { objects, outputs, checks } = contentsOf(document);
  const stored = byObjectKey(objects);
  return {
    name,
    input: "state",
    tool: objects.some((object) => namesOpenTofu(object.providerAddress)) ? "opentofu" : "terraform",
    version: cliVersion(textOf(document.json.terraform_version, "terraform_version")),
    mode: "normal",
    errored: false,
    instances: joinInstances([], [], objects),
    outputs: storedOutputs(outputs),
    checks: sortChecks(checks),
    postponed: [],
    invocations: [],
    variables: new Map(),
    configuration: emptyModule(),
    problems: [],
    stored: (instance) => stored.get(objectKey(instance))?.facts,
    previousResult: () => undefined,
  };
}
