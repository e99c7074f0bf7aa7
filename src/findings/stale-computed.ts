import type { Reason } from "../explain/reasons/reason.ts";
import { changedArguments, dotted, namesIn, survives, textsAt, topLevel, valuesAt } from "../language/attributes.ts";
import { isLeaving, isPending, type ResourceInstance } from "../language/module-tree.ts";
import { remember } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import { isEmpty, Unknown, valueAt } from "../model/value.ts";
import { factsOf } from "../providers/facts/index.ts";
import { setsOff, staleRows } from "../providers/index.ts";
import type { Stale } from "../providers/knowledge.ts";
import { anyExcept } from "../providers/rows.ts";
import { type Inspection, ignores, isLogical, type Raised } from "./inspection.ts";

/** An attribute that the plan keeps, and that the update will change. */
interface Staleness {
  source: ResourceInstance;
  attribute: string;
  changed: Path[];
  isListed: boolean;
  confirmed?: true;
}

const VERSION_NAME =
  /^(?:(?:latest\w*|current|document|policy|template|configuration)_)?(?:version|revision|etag)(?:_id|_number)?$/;
/** `1.29` is the version of some software and `$LATEST` an alias: neither counts updates. */
const RELEASE = /^v?\d+\.\d|^\$/;
/** Such a resource is one version, and stays that one. */
const VERSION_TYPE = /_(?:version|revision)$/;
/** Labels, and arguments that only steer the provider. */
const BEYOND_LABELS = anyExcept(`tags tags_all labels terraform_labels effective_labels timeouts force_destroy
  force_delete skip_destroy deletion_protection deletion_policy`);

function holds({ when }: Stale, { instance }: ResourceInstance): boolean {
  if (!when) return true;
  return valuesAt(instance.after, when.attribute).some((value) =>
    when.is === "set" ? !isEmpty(value) : value === when.is,
  );
}

const countingByType = new Map<string, string[]>();

/** The attributes that the provider makes unknown on most updates. Where it does not, it has probably overlooked one. */
function countsUpdates(type: string): string[] {
  return remember(countingByType, type, () => {
    const { attributes = {}, unknownOnlyIf = {} } = factsOf("managed", type) ?? {};
    const updating = Object.values(attributes).filter(({ onChange }) => onChange === "update");
    const makers = (name: string): number => updating.filter(({ makesUnknown }) => makesUnknown?.includes(name)).length;
    return Object.keys(attributes).filter(
      (name) =>
        !attributes[name]?.optional &&
        !Object.hasOwn(unknownOnlyIf, name) &&
        makers(name) > Math.max(2, updating.length / 2),
    );
  });
}

function versionNames(source: ResourceInstance, rows: readonly Stale[]): string[] {
  const { instance, declaration } = source;
  if (!declaration || isLogical(source) || VERSION_TYPE.test(instance.type)) return [];
  return namesIn(instance.after).filter(
    (name) =>
      (VERSION_NAME.test(name) || countsUpdates(instance.type).includes(name)) &&
      !declaration.arguments.has(name) &&
      !rows.some(({ attributes }) => attributes.includes(name)) &&
      textsAt(instance.after, [name]).some((text) => !RELEASE.test(text)),
  );
}

function stalenessOf(source: ResourceInstance): Staleness[] {
  const rows = staleRows(source.instance.type);
  const suspects = [
    ...rows.filter((row) => holds(row, source)).map((row) => ({ ...row, isListed: true })),
    { attributes: versionNames(source, rows), trigger: BEYOND_LABELS, isListed: false, confirmed: undefined },
  ];
  return suspects.flatMap(({ attributes, trigger, isListed, confirmed }) => {
    const kept = attributes.filter((name) => survives(source, name) && !source.declaration?.arguments.has(name));
    const changed = kept.length > 0 ? changedArguments(source).filter((path) => setsOff(trigger, dotted(path))) : [];
    return changed.length > 0 ? kept.map((attribute) => ({ source, attribute, changed, isListed, confirmed })) : [];
  });
}

export function goesStale(source: ResourceInstance, name: string): boolean {
  return stalenessOf(source).some(({ attribute }) => setsOff({ anyOf: [attribute] }, name));
}

/** An argument that is unknown anyway is worked out at apply, from the new value. */
function takesEffect({ to, into }: Reason): boolean {
  const { action, after } = to.instance;
  if (action === "read" || valueAt(after, into) instanceof Unknown) return false;
  return action === "create" || action === "replace" || !ignores(to, into);
}

function raise(inspection: Inspection, read: Reason, { source, changed, isListed, confirmed }: Staleness): Raised {
  const { to, into, evidence } = read;
  // Apply evaluates a changing consumer again, and stops when it finds a value that the plan did not show.
  const fails = isPending(to);
  const listed = fails && confirmed ? "danger" : "warning";
  const general = fails ? "warning" : "note";
  const path = inspection.safePath(source, read.source?.path ?? []);
  return {
    address: to.instance.address,
    severity: isListed ? listed : general,
    detail: {
      evidence: isListed ? evidence : "inferred",
      unconfirmed: confirmed ? undefined : true,
      variant: fails ? "fails" : "lags",
      paths: [inspection.safePath(to, into)],
      other: { address: source.instance.address, path, changed: topLevel(changed) },
    },
  };
}

export function staleComputed(inspection: Inspection): Raised[] {
  const entries = inspection.planned("update").map((source) => [source, stalenessOf(source)] as const);
  const stale = new Map(entries.filter(([, found]) => found.length > 0));
  const byResources = new WeakMap<ResourceInstance[], Map<string, Staleness[]>>();
  const staleIn = (resources: ResourceInstance[], path: Path): Staleness | undefined => {
    const name = dotted(path);
    const isRead = ({ attribute }: Staleness): boolean => setsOff({ anyOf: [attribute] }, name);
    const byName = remember(byResources, resources, () => new Map<string, Staleness[]>());
    return remember(byName, name, () => resources.flatMap((source) => stale.get(source) ?? []).filter(isRead))[0];
  };
  return inspection
    .dependentsOf(stale.keys())
    .filter((consumer) => !isLeaving(consumer) && !inspection.isLeftOut(consumer))
    .flatMap((consumer) => inspection.readsOf(consumer))
    .flatMap((read) => {
      const found = read.kind === "same" && read.source && staleIn(read.source.resources, read.source.path);
      return found && takesEffect(read) ? [raise(inspection, read, found)] : [];
    });
}
