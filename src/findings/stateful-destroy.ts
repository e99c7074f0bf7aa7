import { forcesReplacement } from "../explain/causes/spread.ts";
import { changedArguments, textsAt, topLevel, valuesAt } from "../language/attributes.ts";
import { providerSetting } from "../language/evaluate/provider-setting.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { lazy, reachable, uniqueBy } from "../model/collections.ts";
import { type FindingOf, severityOfLoss } from "../model/finding.ts";
import { isNotShown } from "../model/not-shown.ts";
import type { Path } from "../model/path.ts";
import { childOf, hasText, isFields, type Value, valueAt } from "../model/value.ts";
import { outcomeOf, statefulRow } from "../providers/index.ts";
import type { Protection, Stateful } from "../providers/knowledge.ts";
import { type Inspection, isLogical, type Raised } from "./inspection.ts";
import { childrenAmong } from "./ownership.ts";

type Belongings = NonNullable<FindingOf<"stateful-destroy">["detail"]["belongings"]>;

const SOUNDS_STATEFUL = /(?<!_backend|_attached|_default)_(?:database|bucket|disk|volume|file_?system)$/;

type Protections = NonNullable<FindingOf<"stateful-destroy">["detail"]["protections"]>;

function protectionOf({ tracing }: Inspection, resource: ResourceInstance, protection: Protection): Protections {
  const { before } = resource.instance;
  const { attribute, guard, unless, needs, feature } = protection;
  const setting = feature
    ? providerSetting(tracing.after, resource, ["features", 0, feature, 0, attribute])
    : undefined;
  const isUnseen = feature
    ? setting && !setting.known
    : [attribute.split(".")[0], unless].some((name) => name && isNotShown(before, name));
  if (isUnseen || (unless && childOf(before, unless) === true)) return [];
  const outcome = outcomeOf(protection, feature ? setting?.value : valuesAt(before, attribute)[0]);
  if (outcome !== "recoverable" || !needs || textsAt(before, [needs]).length > 0)
    return outcome ? [{ attribute, guard, outcome }] : [];
  return isNotShown(before, needs) ? [] : [{ attribute: needs, guard, outcome: "refused" }];
}

/** How a copy is backed up does not matter, but whether its delete is refused does. */
function protectionsOf(inspection: Inspection, resource: ResourceInstance, row: Stateful): Protections {
  const all = row.protections.flatMap((protection) => protectionOf(inspection, resource, protection));
  if (!all.some(({ guard }) => guard === "copy")) return all;
  const refusals = all.filter(({ outcome }) => outcome === "refused");
  return refusals.length > 0 ? refusals : all.filter(({ outcome }) => outcome === "kept");
}

/** Old providers list `id` beside the argument that really forces the replacement. */
function forcingPaths(inspection: Inspection, resource: ResourceInstance): Path[] {
  const paths = resource.instance.replacePaths.filter(([name]) => name !== undefined && name !== "id");
  return uniqueBy(paths.map((path) => inspection.safePath(resource, path)));
}

function holdsText(value: Value | undefined, text: Value | undefined): boolean {
  return hasText(value, (held) => held === text);
}

/** Changed blocks that repeat a forcing value, as a table's `attribute` repeats its `hash_key`. The two must agree. */
function coupledBlocks(resource: ResourceInstance, forcing: Path[]): Path[] {
  const { before, after } = resource.instance;
  const repeats = (side: Value, name: Path): boolean =>
    isFields(valueAt(side, [...name, 0])) &&
    forcing.some((path) => holdsText(valueAt(side, name), valueAt(side, path)));
  return topLevel(forcing.length > 0 ? changedArguments(resource) : []).filter(
    (name) => !forcing.some(([first]) => first === name[0]) && (repeats(before, name) || repeats(after, name)),
  );
}

/** A part that is replaced only because it refers to the object needs no fix of its own. */
function belongingsOf(
  inspection: Inspection,
  resource: ResourceInstance,
  children: Map<ResourceInstance, ResourceInstance[]>,
): Belongings {
  const parts = [...reachable([resource], (parent) => children.get(parent) ?? []).keys()].slice(1);
  return parts.flatMap((part): Belongings => {
    const { address, action } = part.instance;
    if (action !== resource.instance.action) return [];
    if (action === "delete") return [{ address }];
    const ownEdits = inspection.reasonsInto(part).filter((reason) => !reason.source && forcesReplacement(reason));
    const paths = forcingPaths(inspection, part).filter(([name]) => ownEdits.some(({ into }) => into[0] === name));
    return paths.length > 0 ? [{ address, paths }] : [];
  });
}

const ifAny = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export function statefulDestroy(inspection: Inspection): Raised<"stateful-destroy">[] {
  const children = lazy(() => childrenAmong(inspection, inspection.planned("delete", "replace")));
  return inspection.tree.resources.flatMap((resource): Raised<"stateful-destroy">[] => {
    const { address, mode, type, action } = resource.instance;
    if (mode !== "managed" || (action !== "delete" && action !== "replace")) return [];
    const row = statefulRow(type);
    if (!row && (!SOUNDS_STATEFUL.test(type) || isLogical(resource))) return [];
    const paths = forcingPaths(inspection, resource);
    const detail = {
      variant: action,
      paths,
      alsoChanged: ifAny(coupledBlocks(resource, paths)),
      belongings: ifAny(belongingsOf(inspection, resource, children())),
    };
    if (!row) return [{ address, severity: "warning", detail: { ...detail, evidence: "inferred" } }];
    const protections = protectionsOf(inspection, resource, row);
    const isKept = protections.some(({ outcome }) => outcome === "kept");
    const severity = isKept ? "note" : severityOfLoss(row);
    return [{ address, severity, detail: { ...detail, evidence: "stated", holds: row.holds, protections } }];
  });
}
