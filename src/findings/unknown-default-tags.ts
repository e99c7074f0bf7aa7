import { providerSetting } from "../language/evaluate/provider-setting.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { listed, textOf } from "../language/policies/policy.ts";
import { lineOf } from "../model/lines.ts";
import { childOf, hasUnknown, isFields, type Value } from "../model/value.ts";
import type { Inspection, Raised } from "./inspection.ts";

function raise({ tracing }: Inspection, resource: ResourceInstance): Raised<"unknown-default-tags">[] {
  const planned = childOf(resource.instance.after, "tags_all");
  // Where the plan leaves the tags unknown, apply may fill in any.
  if (planned === undefined || hasUnknown(planned)) return [];
  const term = providerSetting(tracing.after, resource, ["default_tags", 0, "tags"]);
  if (!term || term.known || hasMark(term, Mark.loose)) return [];
  const ignored = (name: string): string[] =>
    listed(providerSetting(tracing.after, resource, ["ignore_tags", 0, name])?.value).map(textOf);
  const isDropped = (key: string): boolean =>
    childOf(planned, key) === undefined &&
    !ignored("keys").includes(key) &&
    !ignored("key_prefixes").some((prefix) => key.startsWith(prefix));
  const tags: Value = term.value;
  if (isFields(tags) ? !Object.keys(tags).some(isDropped) : hasMark(term, Mark.gaveUp)) return [];
  const { origins, reaches } = tracing.everything.walk(term);
  const call = origins.find(({ origin }) => origin.kind === "function" && origin.label !== "plantimestamp()")?.origin;
  const source = reaches.find(({ effect }) => effect === "unknown");
  const [from] = source?.resources ?? [];
  if (!call && !from) return [];
  const place = call?.expression?.place;
  return [
    {
      address: resource.instance.address,
      severity: "danger",
      detail: {
        evidence: "traced",
        variant: call?.label,
        paths: [["tags_all"]],
        line: place && lineOf(place),
        other: call || !from ? undefined : { address: from.instance.address, path: source?.path.slice(0, 1) },
      },
    },
  ];
}

/** With one unknown among them, the AWS provider plans none of its default tags, and finds them all at apply. */
export function unknownDefaultTags(inspection: Inspection): Raised<"unknown-default-tags">[] {
  const { nodes } = inspection.tree;
  const blocks = [...nodes.values()].flatMap(({ configuration }) => [...configuration.providers.values()]);
  if (!blocks.some((settings) => settings.has("default_tags"))) return [];
  return inspection
    .planned("create", "update", "replace")
    .flatMap((resource) => (resource.instance.provider === "aws" ? raise(inspection, resource) : []));
}
