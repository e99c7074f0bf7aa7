import { blockOf, within } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { PlannedOutput, StoredFacts } from "../../model/plan.ts";
import type { Value } from "../../model/value.ts";
import { plannedOutput, unchanged, wholly } from "../change.ts";
import { checkAddressLength, type Identity, objectKey } from "../identity.ts";
import { mapOf } from "../json/shape.ts";
import { toValue } from "../values.ts";

/** One object in a state of any format. */
export interface StoredObject {
  identity: Identity;
  /** As written, which tells the two tools apart. */
  providerAddress: string;
  facts: StoredFacts;
  values(): Value;
  sensitive(): Path[];
}

export function byObjectKey(objects: StoredObject[]): Map<string, StoredObject> {
  return new Map(objects.map((object) => [objectKey(object.identity), object]));
}

/** Up to Terraform 0.12.13, a state names dependencies from inside their module, and at times with a key. */
export function absoluteDependencies(module: string, dependencies: string[]): string[] {
  dependencies.forEach(checkAddressLength);
  return unique(dependencies.map((dependency) => blockOf(within(module, dependency))));
}

/** Every format of state writes its outputs alike. */
export function storedOutputs(json: unknown): PlannedOutput[] {
  const outputs = mapOf(json, "the outputs", (output, name) =>
    plannedOutput(
      name,
      unchanged(() => toValue(output.value), wholly(output.sensitive === true)),
    ),
  );
  return [...outputs.values()];
}
