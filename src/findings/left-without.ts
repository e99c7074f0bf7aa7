// Something that stays loses what it needs, and apply reports success.

import { renamesIn } from "../explain/causes/pairing.ts";
import { textsAt } from "../language/attributes.ts";
import { isLeaving, type ResourceInstance, stays } from "../language/module-tree.ts";
import { listed } from "../language/policies/policy.ts";
import { groupBy } from "../model/collections.ts";
import { childOf, hasText, hasUnknown, type Value } from "../model/value.ts";
import { type Need, needs } from "../providers/needs.ts";
import { type Inspection, isLogical, type Raised } from "./inspection.ts";

const EVERYWHERE = /^(?:0\.0\.0\.0|::)\/0$/;
/** An id that stands for one object, wherever it is written. */
const DISTINCT_ID = /^(?:arn:|\/subscriptions\/|projects\/[^/]+\/.)|^[a-z-]+-[0-9a-f]{8,17}$/;
/** Each is searched for in all unchanged objects. */
const MAX_IDS = 200;

const keysAt = (values: Value, names: readonly string[]): string[] =>
  textsAt(values, names).map((text) => text.toLowerCase());

function raise(
  resource: ResourceInstance,
  lost: ResourceInstance,
  detail: Partial<Raised<"left-without">["detail"]>,
): Raised<"left-without"> {
  const other = { address: lost.instance.address };
  return { address: resource.instance.address, severity: "warning", detail: { evidence: "traced", other, ...detail } };
}

/** A route table matters through its subnets. */
function usersOf(inspection: Inspection, served: ResourceInstance): ResourceInstance[] {
  if (!served.instance.type.endsWith("route_table")) return [served];
  const [id] = keysAt(served.instance.before, ["id"]);
  const subnets = new Set(
    [
      ...inspection.ofType("aws_route_table_association"),
      ...inspection.ofType("azurerm_subnet_route_table_association"),
    ]
      .filter((one) => stays(one) && keysAt(one.instance.after, ["route_table_id"])[0] === id)
      .flatMap(({ instance }) => keysAt(instance.after, ["subnet_id"])),
  );
  const found = inspection
    .ofType(`${served.instance.provider}_subnet`)
    .filter((one) => stays(one) && subnets.has(keysAt(one.instance.before, ["id"])[0] ?? ""));
  return found.length > 0 ? found : [served];
}

function holdsDefault(routes: Value | undefined): boolean {
  return (hasUnknown(routes) && !Array.isArray(routes)) || hasText(routes, (text) => EVERYWHERE.test(text));
}

function byRow(inspection: Inspection, row: Need): Raised<"left-without">[] {
  const { type, link, range, inline, gives } = row;
  const fits = (values: Value): boolean =>
    !range || hasUnknown(childOf(values, range)) || EVERYWHERE.test(textsAt(values, [range])[0] ?? "");
  const all = inspection.ofType(type);
  const gone = all.filter(({ instance }) => instance.action === "delete" && fits(instance.before));
  if (gone.length === 0) return [];
  const kept = all
    .flatMap((one) => (one.instance.action === "delete" ? [] : (one.instance.after ?? one.instance.before)))
    .filter(fits);
  const stillServed = new Set(kept.flatMap((values) => keysAt(values, [link])));
  const byLink = groupBy(gone, ({ instance }) => keysAt(instance.before, [link])[0]);
  return row.serves
    .flatMap((served) => inspection.ofType(served).filter(stays))
    .flatMap((served) => {
      const keys = keysAt(served.instance.before, row.heldAs);
      const [lost] = keys.flatMap((key) => byLink.get(key) ?? []);
      const hasOwn =
        !!inline && served.declaration?.arguments.has(inline) && holdsDefault(childOf(served.instance.after, inline));
      if (!lost || hasOwn || keys.some((key) => stillServed.has(key))) return [];
      return usersOf(inspection, served).map((user) => raise(user, lost, { variant: "part", loses: gives }));
    });
}

/** A default route that is written inside its table, and that no route resource takes over. */
function inlineRoutes(inspection: Inspection): Raised<"left-without">[] {
  const tables = inspection
    .planned("update")
    .filter(({ instance }) => /^(?:aws|azurerm)_(?:default_)?route_table$/.test(instance.type));
  return tables.flatMap((table) => {
    const { provider, before, after } = table.instance;
    if (!holdsDefault(childOf(before, "route")) || holdsDefault(childOf(after, "route"))) return [];
    const own = keysAt(before, ["id", "name"]);
    const isIn = ({ instance }: ResourceInstance): boolean =>
      keysAt(instance.after, ["route_table_id", "route_table_name"]).some((key) => own.includes(key));
    const isTakenOver = inspection
      .ofType(`${provider}_route`)
      .some((one) => !isLeaving(one) && isIn(one) && holdsDefault(one.instance.after));
    return isTakenOver
      ? []
      : usersOf(inspection, table).map((user) => raise(user, table, { variant: "part", loses: "its default route" }));
  });
}

/** An argument that goes on naming a destroyed object, since its id is written out or looked up. */
function danglingIds(inspection: Inspection): Raised<"left-without">[] {
  const deleted = inspection.planned("delete").filter((one) => !isLogical(one));
  if (deleted.length === 0) return [];
  // What is created again may get the same id, and a part often has the id of its parent.
  const renamed = new Set(renamesIn(inspection.tracing).map(({ from }) => from));
  const isOwnId = ({ instance: { before } }: ResourceInstance, name: string, id: string): boolean =>
    DISTINCT_ID.test(id) &&
    Object.keys(before ?? {}).every(
      (other) => other === name || /^(?:id|arn)$/.test(other) || childOf(before, other) !== id,
    );
  const byId = new Map(
    deleted
      .filter(
        (one) =>
          !renamed.has(one) && !/_(?:policy|association|attachment)$/.test(one.instance.type.replace("iam_policy", "")),
      )
      .flatMap((one) =>
        ["id", "arn"].flatMap((name) =>
          textsAt(one.instance.before, [name])
            .filter((id) => isOwnId(one, name, id))
            .map((id) => [id, one] as const),
        ),
      )
      .slice(0, MAX_IDS),
  );
  if (byId.size === 0) return [];
  const lastWords = new RegExp(Array.from(byId.keys(), (id) => /\w+(?=\W*$)/.exec(id)?.[0]).join("|"));
  return inspection.planned("no-op", "update").flatMap((user) => {
    const text = user.instance.undecoded?.();
    if (isLogical(user) || (text !== undefined && !lastWords.test(text))) return [];
    return [...(user.declaration?.arguments.keys() ?? [])].flatMap((name) => {
      const held = name === "tags" ? [] : listed(childOf(user.instance.after, name));
      const id = held.find((value) => typeof value === "string" && byId.has(value));
      const lost = typeof id === "string" && byId.get(id);
      const isWritten = lost && listed(inspection.tracing.after.argument(user, name)?.value).includes(id);
      return isWritten ? [raise(user, lost, { variant: "reference", paths: [[name]] })] : [];
    });
  });
}

export function leftWithout(inspection: Inspection): Raised<"left-without">[] {
  if (inspection.tree.plan.mode !== "normal" || inspection.targeting) return [];
  return [...needs.flatMap((row) => byRow(inspection, row)), ...inlineRoutes(inspection), ...danglingIds(inspection)];
}
