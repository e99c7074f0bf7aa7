// Puts names in the place of ids, also of those that are not known yet.

import { textsAt, valuesAt } from "../../language/attributes.ts";
import { HOLE } from "../../language/evaluate/term.ts";
import { isManaged, type ResourceInstance } from "../../language/module-tree.ts";
import { listed, textOf } from "../../language/policies/policy.ts";
import { lazy, remember, unique } from "../../model/collections.ts";
import { childOf, hasUnknown, isFields, Unknown, type Value } from "../../model/value.ts";
import { SELF } from "../../providers/grants.ts";
import { Foresight } from "../foresight.ts";
import type { Inspection } from "../inspection.ts";

export type Side = "before" | "after";

const IDENTIFIER = /^(?:id|arn|name|email|member|self_link|\w+_(?:id|arn))$/;
const HELD_AS = [
  "arn",
  "id",
  "email",
  "member",
  "self_link",
  "object_id",
  "principal_id",
  "identity.principal_id",
  "group_id",
  "user_id",
];
const OWN_NAME = [
  "name",
  "bucket",
  "function_name",
  "user_name",
  "role_id",
  "repository_id",
  "secret_id",
  "dataset_id",
  "display_name",
];
/** Noncharacters, so real text does not hold them. */
const STAND_IN = /\uFDD3(\d+)\uFDD4/g;
const standIn = ({ index }: ResourceInstance): string => `\uFDD3${index}\uFDD4`;

function withStandIns(value: Value, resource: ResourceInstance, name = ""): Value {
  if (value instanceof Unknown) return IDENTIFIER.test(name) ? standIn(resource) : value;
  if (!hasUnknown(value)) return value;
  if (Array.isArray(value)) return value.map((item) => withStandIns(item, resource));
  const fields = isFields(value) ? Object.entries(value) : [];
  const isOwn = (key: string): boolean => !resource.declaration?.arguments.has(key);
  return Object.fromEntries(fields.map(([key, part]) => [key, isOwn(key) ? withStandIns(part, resource, key) : part]));
}

export class Names {
  /** The resource behind each name that was given out, for a Review that may not show the name. */
  readonly owners = new Map<string, ResourceInstance>();
  private readonly inspection: Inspection;
  private readonly foresight: Foresight;
  private readonly known = new Map<string, ResourceInstance>();
  private readonly learned = new Set<string>();
  private readonly changing = lazy(() => this.learn(this.inspection.tree.pendingBlocks));

  constructor(inspection: Inspection) {
    const named = new Map<ResourceInstance, Value>();
    this.inspection = inspection;
    this.foresight = new Foresight(inspection.tree, (resource) =>
      remember(named, resource, () => withStandIns(resource.instance.after, resource)),
    );
  }

  /** Null for an argument that the block leaves to the provider, where it may only mirror other resources. */
  valueOf(resource: ResourceInstance, side: Side, name: string): Value {
    const { instance, declaration, module } = resource;
    // A block that is gone does not say.
    if (declaration && !declaration.arguments.has(name) && hasUnknown(childOf(instance.after, name))) return null;
    if (side === "before") return childOf(instance.before, name) ?? null;
    const value = this.foresight.valueOf(resource, name);
    if (!(value instanceof Unknown) || module.node.configuration.fromSource) return value;
    // Plan JSON shows only what an unknown waits for.
    const sources = this.inspection
      .reasonsInto(resource)
      .flatMap(({ into, source }) => (into[0] === name && source) || []);
    const [source, another] = sources.flatMap(({ resources }) => resources.slice(0, 2));
    if (!source || another) return value;
    return isManaged(source) ? standIn(source) : (childOf(this.foresight.resultOf(source), "json") ?? value);
  }

  /** The texts of an argument, with names in place of ids. */
  textsOf(resource: ResourceInstance, side: Side, path: string): string[] {
    if (path === SELF) return [this.nameOf(resource, side)];
    const [name = ""] = path.split(".");
    const values = valuesAt({ [name]: this.valueOf(resource, side, name) }, path).flatMap(listed);
    return unique(
      values
        .map(textOf)
        .filter(Boolean)
        .map((text) => this.named(text, resource, side)),
    );
  }

  nameOf(resource: ResourceInstance, side: Side): string {
    const { instance } = resource;
    const values = (side === "after" && instance.after) || instance.before;
    const isGenerated = textsAt(values, ["name_prefix"]).length > 0;
    const names = isGenerated
      ? []
      : textsAt(values, instance.type === "google_service_account" ? ["account_id"] : OWN_NAME);
    const name = names.find((text) => !text.includes("/")) ?? instance.address;
    this.owners.set(name, resource);
    return name;
  }

  /** The resource that a text is the id of, if `reader` can see it. */
  resourceAt(text: string, reader: ResourceInstance): ResourceInstance | undefined {
    const [first] = text.matchAll(STAND_IN);
    if (first?.[0] === text) return this.inspection.tree.resources[Number(first[1])];
    this.changing();
    const upstream = this.inspection.tracing.dependencies.direct;
    const near = (block: string): string[] => upstream.get(block) ?? [];
    if (!this.learned.has(`above ${reader.block}`))
      this.learn(near(reader.block).flatMap((block) => [block, ...(block.includes("data.") ? near(block) : [])]));
    this.learned.add(`above ${reader.block}`);
    return this.known.get(text);
  }

  named(text: string, reader: ResourceInstance, side: Side): string {
    const { resources } = this.inspection.tree;
    const filled = text.replace(STAND_IN, (_, index) => this.nameOf(resources[Number(index)] ?? reader, side));
    if (filled !== text) return filled.replace(/^serviceAccount:/, "");
    // The id of a bucket or a log group may have a pattern after it.
    const [, whole = "", rest = ""] = /^(arn:[^/]+?)(\/.*|:\*)$/.exec(text) ?? [];
    const [exact, outer] = [text.replace(/^serviceAccount:/, ""), whole].map((id) => this.resourceAt(id, reader));
    const [stem = ""] = text.split(/(?=[/:]\*$)/);
    const inner = (exact ?? outer) ? undefined : this.resourceAt(stem, reader);
    if (exact) return this.nameOf(exact, side);
    if (outer) return this.nameOf(outer, side) + rest;
    return inner ? this.nameOf(inner, side) + text.slice(stem.length) : text;
  }

  private learn(blocks: Iterable<string>): void {
    for (const block of blocks) {
      if (this.learned.size === this.learned.add(block).size) continue;
      for (const resource of this.inspection.tree.byBlock.get(block) ?? []) {
        const { type, before, after } = resource.instance;
        // A part, such as a bucket's policy, repeats the ids of what it belongs to.
        if (!isManaged(resource) || /_(?:attachment|association|membership|member|binding|assignment|rule)$/.test(type))
          continue;
        for (const id of [before, after].flatMap((values) => textsAt(values, HELD_AS))) {
          const isBetter = type.length < (this.known.get(id)?.instance.type.length ?? Number.POSITIVE_INFINITY);
          if (isBetter && /[-:/@]/.test(id) && !id.includes(HOLE)) this.known.set(id, resource);
        }
      }
    }
  }
}
