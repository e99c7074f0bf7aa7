import { namesIn, textsAt, valuesAt } from "../../language/attributes.ts";
import { HOLE } from "../../language/evaluate/term.ts";
import { isManaged, type ResourceInstance } from "../../language/module-tree.ts";
import { listed, textOf } from "../../language/policies/policy.ts";
import { append, groupBy, lazy, remember } from "../../model/collections.ts";
import { childOf, hasUnknown, sameValue, type Value } from "../../model/value.ts";
import { type Exposure, exposuresOf } from "../../providers/exposures.ts";
import type { Inspection } from "../inspection.ts";
import { childrenAmong } from "../ownership.ts";
import { FIREWALLS, isWorld, type Opening, type Read, readerOf, widenedIngress } from "./ingress.ts";
import { policyHoldersOf } from "./policies.ts";
import { widenedPolicy } from "./statements.ts";
import type { Widening } from "./widening.ts";

/** A delete and a create with the same values here are one object under two addresses. */
const IDENTIFYING = [
  "name",
  "bucket",
  "role",
  "user",
  "group",
  "identifier",
  "queue_url",
  "function_name",
  "project",
  "member",
  "principal_id",
  "scope",
  "server_id",
];
/** Deleting one of these takes a guard off the object that it is on. */
const GUARD =
  /^aws_(?:s3_(?:bucket|account)_public_access_block|s3_bucket_policy|sqs_queue_policy|ecr_repository_policy)$/;
const NOTHING: Read = () => undefined;

function groupOf(type: string, read: Read): string {
  const names = FIREWALLS.get(type)?.group ?? [];
  // Google stores a network as a link, whatever the configuration gives.
  return names.map((name) => textOf(read(name)).toLowerCase().replace(/.*\//, "")).join(" ");
}

function isOpen({ attribute, opensWith, unless = [] }: Exposure, read: Read): string | undefined {
  const [argument = ""] = attribute.split(".");
  const values = valuesAt({ [argument]: read(argument) ?? null }, attribute).flatMap(listed);
  const open = values.find((value) =>
    opensWith instanceof RegExp ? opensWith.test(textOf(value)) : value === opensWith,
  );
  return open === undefined || unless.some((name) => textOf(read(name))) ? undefined : textOf(open);
}

/** Compares who has access before and after each change of one plan. */
export class AccessChanges {
  private readonly inspection: Inspection;
  private readonly firewalls = lazy(() => [...FIREWALLS.keys()].flatMap((type) => this.inspection.ofType(type)));
  /** By group, what was open to the world before. */
  private readonly standing = lazy(() => {
    const groups = new Map<string, Map<string, Opening>>();
    for (const { instance } of this.firewalls()) {
      const read = readerOf(instance.before);
      const isGoing = instance.action === "delete" || instance.action === "replace";
      const openings = instance.before ? (FIREWALLS.get(instance.type)?.openings(read) ?? []) : [];
      // A group with an id that is not known yet may take the place of any that goes.
      for (const group of [groupOf(instance.type, read), ...(isGoing ? [HOLE] : [])]) {
        const distinct = remember(groups, group, () => new Map<string, Opening>());
        for (const opening of openings) if (isWorld(opening.source)) distinct.set(JSON.stringify(opening), opening);
      }
    }
    return groups;
  });
  private readonly newGroups = lazy(() => {
    const created = this.firewalls().filter(({ instance }) => instance.action === "create");
    const groups = created.filter(({ instance }) => FIREWALLS.get(instance.type)?.makesGroup);
    return new Set(groups.map(({ instance }) => groupOf(instance.type, readerOf(instance.after))));
  });
  private readonly byIdentity = lazy(() => {
    const resources = new Map<string, ResourceInstance[]>();
    for (const resource of this.inspection.planned("create", "delete")) {
      const identity = this.identityOf(resource);
      if (identity) append(resources, identity, resource);
    }
    return resources;
  });
  private readonly goingWithParent = lazy(() => {
    const children = childrenAmong(this.inspection, this.inspection.planned("delete", "replace"));
    return new Set([...children.values()].flat());
  });
  private readonly twins = new WeakMap<ResourceInstance[], Map<string, ResourceInstance[]>>();

  constructor(inspection: Inspection) {
    this.inspection = inspection;
  }

  wideningsOf(resource: ResourceInstance): Widening[] {
    const { type, action, before } = resource.instance;
    if (action === "delete") return GUARD.test(type) ? this.lostGuard(resource) : [];
    const holdsPolicy = policyHoldersOf(type, namesIn(resource.instance.after)).length > 0;
    if (!holdsPolicy && !FIREWALLS.has(type) && exposuresOf(type).length === 0) return [];
    const old = action === "create" ? this.earlierSelf(resource) : before;
    const after: Read = (name) => this.valueOf(resource, name);
    const sides = [old ? readerOf(old) : undefined, after] as const;
    return [
      ...this.ingress(resource, ...sides),
      ...this.policies(resource, ...sides),
      ...this.settings(resource, ...sides),
    ];
  }

  /** Whether an existing policy gets a value that whyplan cannot look behind. */
  hasHiddenPolicy(resource: ResourceInstance): boolean {
    const { type, before, after } = resource.instance;
    return policyHoldersOf(type, namesIn(after)).some(
      ({ argument, statements }) =>
        hasUnknown(childOf(after, argument)) &&
        !!resource.declaration?.arguments.has(argument) &&
        !!statements(readerOf(before))?.length &&
        (statements((name) => this.valueOf(resource, name))?.some(({ Effect }) => Effect.includes(HOLE)) ?? true),
    );
  }

  /** Plan JSON has no expression to work out, but shows when a value waits for just one policy document. */
  private valueOf(resource: ResourceInstance, name: string): Value {
    const { foresight } = this.inspection;
    const value = foresight.valueOf(resource, name);
    if (!hasUnknown(value) || resource.module.node.configuration.fromSource) return value;
    const sources = this.inspection
      .reasonsInto(resource)
      .flatMap(({ into, source }) => (into[0] === name && source) || []);
    const [read, another] = sources.flatMap(({ resources }) => resources.slice(0, 2));
    return (read && !another && !isManaged(read) && childOf(foresight.resultOf(read), "json")) || value;
  }

  private identityOf({ instance: { type, before, after } }: ResourceInstance): string | undefined {
    const texts = IDENTIFYING.map((name) => textsAt(before ?? after, [name]));
    return texts.flat().length > 0 ? JSON.stringify([type, texts]) : undefined;
  }

  private twinOf(resource: ResourceInstance): ResourceInstance | undefined {
    const alike = this.byIdentity().get(this.identityOf(resource) ?? "") ?? [];
    const others = remember(this.twins, alike, () => groupBy(alike, ({ instance }) => instance.action));
    return others.get(resource.instance.action === "create" ? "delete" : "create")?.[0];
  }

  private earlierSelf(resource: ResourceInstance): Value | undefined {
    return resource.instance.drift?.before ?? this.twinOf(resource)?.instance.before;
  }

  private ingress({ instance: { type } }: ResourceInstance, before: Read | undefined, after: Read): Widening[] {
    const firewall = FIREWALLS.get(type);
    if (!firewall) return [];
    const named = groupOf(type, after);
    const group = named.includes(HOLE) ? HOLE : named;
    const own = { before: before ? firewall.openings(before) : [], after: firewall.openings(after) };
    const isNewGroup = !before && (group === HOLE || this.newGroups().has(group) || !this.inspection.tree.root.existed);
    return widenedIngress(own, [...(this.standing().get(group)?.values() ?? [])], isNewGroup);
  }

  private policies({ instance }: ResourceInstance, before: Read | undefined, after: Read): Widening[] {
    return policyHoldersOf(instance.type, namesIn(instance.after)).flatMap(({ argument, statements }) => {
      const isUntouched =
        instance.action !== "create" &&
        instance.provider === "aws" &&
        sameValue(before?.(argument), childOf(instance.after, argument));
      const now = isUntouched ? undefined : statements(after);
      const old = now && before && statements(before);
      if (!now || (before && !old)) return [];
      return widenedPolicy(old?.length ? old : undefined, now).map((gain) => ({ ...gain, argument }));
    });
  }

  private settings({ instance }: ResourceInstance, before: Read | undefined, after: Read): Widening[] {
    return exposuresOf(instance.type).flatMap((exposure): Widening[] => {
      const { kind, attribute, onlyAsChange } = exposure;
      const [argument = ""] = attribute.split(".");
      const value = isOpen(exposure, after);
      // A default that a newer provider starts to record opens nothing.
      const wasShut =
        !!before && textOf(valuesAt({ [argument]: before(argument) ?? null }, attribute).flatMap(listed)[0]) !== "";
      if (value === undefined || isOpen(exposure, before ?? NOTHING) !== undefined || (onlyAsChange && !wasShut))
        return [];
      const what = [kind === "admin" ? value.replace(/^arn:.*\//, "") : attribute];
      return [{ kind, isDanger: kind === "public", argument, what, clues: [value] }];
    });
  }

  private lostGuard(resource: ResourceInstance): Widening[] {
    const { tree } = this.inspection;
    if (!tree.root.remains || this.goingWithParent().has(resource) || this.twinOf(resource)) return [];
    const before = readerOf(resource.instance.before);
    const wasBlocking = exposuresOf(resource.instance.type).some(({ attribute }) => before(attribute) === true);
    const denies = policyHoldersOf(resource.instance.type, ["policy"])[0]
      ?.statements(before)
      ?.some(({ Effect }) => Effect === "Deny");
    if (!wasBlocking && !denies) return [];
    return [{ kind: denies ? "deny" : "unblocked", isDanger: false, argument: "" }];
  }
}
