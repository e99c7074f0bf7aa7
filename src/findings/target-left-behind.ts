import { changeKind, type Reason, reasonFrom } from "../explain/reasons/reason.ts";
import { declaredBlockOf } from "../language/evaluate/declared-block.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import { isManaged, isPending, type ResourceInstance } from "../language/module-tree.ts";
import { leftBehind } from "../model/apply/left-behind.ts";
import { type Inspection, ignores, type Raised } from "./inspection.ts";

const changes = ({ kind }: Reason): boolean => kind === "value" || kind === "unknown" || kind === "keys";

/** Once the change is applied, no later plan sees it, so this replacement never happens. */
function missedTriggers({ tracing }: Inspection, resource: ResourceInstance): Reason[] {
  const declaredBlock = declaredBlockOf(resource);
  if (!declaredBlock) return [];
  return (resource.declaration?.replaceTriggeredBy ?? []).flatMap((entry) => {
    const term = tracing.after.evaluateIn(declaredBlock, resource.instance.key, "replace_triggered_by", entry);
    return tracing.pending
      .walk(term)
      .reaches.filter((reach) => reach.path.length === 0 || changeKind(reach))
      .filter(({ resources: [source] }) => /^(update|replace)$/.test(source?.instance.action ?? ""))
      .map((reach) => reasonFrom(reach, "trigger", resource, []));
  });
}

/** A left-out data source is not read again, so the plan shows its readers no new value. */
function throughData(inspection: Inspection, changed: Map<ResourceInstance, Reason>): Reason[] {
  const { after, everything } = inspection.tracing;
  const readers = inspection.dependentsOf(changed.keys()).filter((one) => isManaged(one) && inspection.isLeftOut(one));
  return readers.flatMap((to) =>
    [...(to.declaration?.arguments.keys() ?? [])].flatMap((name) => {
      const term = after.argument(to, name);
      if (!term) return [];
      return everything.walk(term).reaches.flatMap(({ resources: [data] }): Reason[] => {
        const reason = data && changed.get(data);
        const evidence = hasMark(term, Mark.loose) ? "inferred" : reason?.evidence;
        return reason && evidence ? [{ ...reason, to, into: [name], evidence }] : [];
      });
    }),
  );
}

function raise(inspection: Inspection, { kind, to, into, source, evidence }: Reason): Raised[] {
  const [from] = source?.resources ?? [];
  if (!from || (kind !== "trigger" && ignores(to, into))) return [];
  const { address, action } = from.instance;
  return [
    leftBehind({
      reader: to.instance.address,
      into: inspection.safePath(to, into),
      isTrigger: kind === "trigger",
      source: { address, action, path: inspection.safePath(from, source?.path ?? []) },
      evidence,
    }),
  ];
}

export function targetLeftBehind(inspection: Inspection): Raised[] {
  const { targeting, tree } = inspection;
  if (!targeting || tree.plan.mode !== "normal") return [];
  const leftOut = inspection.dependentsOf(tree.resources.filter(isPending)).filter((one) => inspection.isLeftOut(one));
  const managed = leftOut.filter(isManaged);
  const intoData = leftOut.flatMap((one) =>
    isManaged(one) ? [] : inspection.readsOf(one).filter(changes).slice(0, 1),
  );
  return [
    ...managed.flatMap((one) => [...missedTriggers(inspection, one), ...inspection.reasonsInto(one).filter(changes)]),
    ...throughData(inspection, new Map(intoData.map((reason) => [reason.to, reason]))),
  ].flatMap((reason) => raise(inspection, reason));
}
