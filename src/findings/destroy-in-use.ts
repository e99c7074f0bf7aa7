import { survives, textsAt } from "../language/attributes.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { append, groupBy, lazy, unique } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import { childOf, eachLeaf, type Value } from "../model/value.ts";
import { conflicts, namesType } from "../providers/conflicts/index.ts";
import type { InUse } from "../providers/conflicts/rows.ts";
import { factsOf } from "../providers/facts/index.ts";
import { identityOf, joinsTwo } from "./conflicts/identity.ts";
import { shareAPlace } from "./conflicts/naming.ts";
import type { Inspection, Raised } from "./inspection.ts";

/** Compute Engine refuses to delete nearly anything that another of its objects points at. These are only copied from. */
const COPIED_FROM = /_(?:image|snapshot|instance|disk|network|subnetwork)$/;
const POINTS_LOOSELY = /_(?:template|iam_\w+|image|snapshot)$/;
const IN_COMPUTE_ENGINE: InUse = { types: [], heldAs: ["id", "self_link"], users: ["google_compute_*"] };

/** An attachment that can be updated lets go of an object only after its destroy. The facts say which arguments can. */
function attachmentRows(inspection: Inspection): InUse[] {
  return inspection
    .types()
    .filter(joinsTwo)
    .flatMap((type) => {
      const attributes = Object.entries(factsOf("managed", type)?.attributes ?? {});
      const through = attributes.flatMap(([name, { required, onChange }]) =>
        required && onChange === "update" && /_arns?$/.test(name) ? name : [],
      );
      return through.length > 0 ? [{ types: [], heldAs: ["arn"], users: [type], through }] : [];
    });
}

function rowsFor(type: string, otherwise: () => InUse[]): InUse[] {
  const rows = conflicts.inUse.filter((row) => row.types.includes(type));
  if (rows.length > 0) return rows;
  return type.startsWith("google_compute_") && !COPIED_FROM.test(type) ? [IN_COMPUTE_ENGINE] : otherwise();
}

/** Google gives one object as a path or as a URL, and Azure changes the case of ids. */
const plainId = (text: string): string => text.replace(/^https:\/\/[^/]+\/compute\/\w+\//, "").toLowerCase();

/** Each id among the values, with the first path where it stands. */
function idsIn(values: Value, { through }: InUse, isWanted: (id: string) => boolean): Map<string, Path> {
  const found = new Map<string, Path>();
  eachLeaf(values, (leaf, path) => {
    if (typeof leaf !== "string" || found.has(plainId(leaf)) || !isWanted(plainId(leaf))) return;
    const name = path.findLast((step) => typeof step === "string") ?? "";
    const isLabel = /^(?:tags|tags_all|labels|environment|description|id|self_link)$/.test(String(path[0]));
    if (through ? through.includes(name) : !isLabel) found.set(plainId(leaf), path.slice(0, 1));
  });
  return found;
}

function raise(
  inspection: Inspection,
  row: InUse,
  used: ResourceInstance,
  user: ResourceInstance,
  path: Path,
  id: string,
): Raised<"destroy-in-use">[] {
  const { address, action } = used.instance;
  const keepsIt = !user.instance.planned || idsIn(user.instance.after, row, (held) => held === id).size > 0;
  const isLate = inspection.sequence.isDestroyedLast(used);
  if (isLate && !keepsIt) return [];
  // With its name kept, creating it first is a `name-clash`.
  const identity = identityOf([used]);
  const keepsName = action === "replace" && !!identity && survives(used, identity.key);
  if (isLate && keepsName) return [];
  const isUnsure = !row.source || (action === "delete" && !keepsIt && inspection.tree.plan.input !== "saved-plan");
  return [
    {
      address,
      severity: isUnsure ? "warning" : "danger",
      detail: {
        evidence: isUnsure ? "inferred" : "traced",
        variant: action === "replace" && !isLate ? "replaced" : keepsIt ? "kept" : "deleted",
        paths: keepsName ? [identity.key.split(".")] : undefined,
        generator: keepsName ? identity.generator : undefined,
        hangs: row.hangs,
        other: { address: user.instance.address, path },
      },
    },
  ];
}

function stillUsed(inspection: Inspection, row: InUse, destroyed: ResourceInstance[]): Raised<"destroy-in-use">[] {
  const byId = new Map<string, ResourceInstance[]>();
  for (const used of destroyed)
    for (const id of unique(textsAt(used.instance.before, row.heldAs).map(plainId))) append(byId, id, used);
  const users = inspection
    .types()
    .filter((type) => namesType(row.users, type) && (row.source || !POINTS_LOOSELY.test(type)))
    .flatMap((type) => inspection.ofType(type))
    .filter(({ instance: { action } }) => action === "no-op" || action === "update" || action === "forget");
  return users.flatMap((user) =>
    [...idsIn(user.instance.before, row, (id) => byId.has(id))].flatMap(([id, path]) => {
      const isNear = (used: ResourceInstance): boolean =>
        shareAPlace(inspection, { resource: used, side: "before" }, { resource: user, side: "before" }) !== "no";
      // A name can stand for several objects. An id or a path stands for one, wherever its user is.
      const used = byId.get(id)?.find((one) => !row.heldAs[0]?.endsWith("name") || isNear(one));
      const revokesRules = childOf(used?.instance.before, "revoke_rules_on_delete") === true && row.through;
      return used && !revokesRules ? raise(inspection, row, used, user, path, id) : [];
    }),
  );
}

export function destroyInUse(inspection: Inspection): Raised<"destroy-in-use">[] {
  const byType = groupBy(inspection.planned("delete", "replace"), ({ instance }) => instance.type);
  const derived = lazy(() => attachmentRows(inspection));
  return [...byType].flatMap(([type, destroyed]) =>
    rowsFor(type, derived).flatMap((row) => stillUsed(inspection, row, destroyed)),
  );
}
