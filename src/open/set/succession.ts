// Tells which plans of a set are versions of one stack. Only the newest of those is reviewed.

import type { Plan } from "../../model/plan.ts";
import { childOf, scalarText } from "../../model/value.ts";
import { sameBytes } from "../../read/bytes.ts";
import { readPlans } from "../../read/index.ts";
import { changesIn, isSamePlan } from "../../read/same-plan.ts";
import type { FoundPlan } from "./sorting.ts";

export interface Succession {
  current: FoundPlan[];
  /** For a current plan: the one that it came after. */
  previous: Map<FoundPlan, FoundPlan>;
  /** For a plan that is not reviewed: whether the one that stands in its place is just a better form. */
  replaced: Map<FoundPlan, { isSame: boolean }>;
}

const SAMPLED = 200;
const FORMS = ["saved-plan", "plan-json", "printed-plan"];

const identityOf = ({ before }: Plan["instances"][number]): string | undefined =>
  scalarText(childOf(before, "arn")) ?? scalarText(childOf(before, "id"));

/** An object never moves to another AWS account. */
function isElsewhere(...instances: (Plan["instances"][number] | undefined)[]): boolean {
  const [one, other] = instances.map((instance) => scalarText(childOf(instance?.before, "arn"))?.split(":")[4]);
  return !!one && !!other && one !== other;
}

/** Undefined if both are of one configuration, and nothing says whether they are of one state. */
function isOneStack(a: Plan, b: Plan): boolean | undefined {
  if (a.input === "state" || b.input === "state") return false;
  if (a.workspace && b.workspace && a.workspace !== b.workspace) return false;
  if (a.workingDirectory && b.workingDirectory && a.name !== b.name) return false;
  const [one, other] = [a.lineage?.(), b.lineage?.()];
  if (one && other) return one === other;
  const others = new Map(b.instances.map((instance) => [instance.address, instance]));
  const common = a.instances.filter(({ address, movedFrom }) => others.has(address) || others.has(movedFrom ?? ""));
  if (common.length === 0 || 2 * common.length < Math.min(a.instances.length, b.instances.length)) return false;
  if (common.some((instance) => isElsewhere(instance, others.get(instance.address)))) return false;
  const verdicts = common
    .filter(({ mode }) => mode === "managed")
    .slice(0, SAMPLED)
    .flatMap((instance) => {
      const counterpart = others.get(instance.address);
      const [now, then] = [identityOf(instance), counterpart && identityOf(counterpart)];
      // The apply in between may have replaced it.
      const mayBeReplaced = [instance.action, counterpart?.action].includes("replace");
      if (!now || !then || (now !== then && mayBeReplaced)) return [];
      // A printed plan shows the id, but seldom the ARN.
      return (
        now === then || (a.input !== b.input && childOf(instance.before, "id") === childOf(counterpart?.before, "id"))
      );
    });
  return verdicts.length === 0 ? undefined : 2 * verdicts.filter(Boolean).length > verdicts.length;
}

/** How a plan gives way to another, if it does. Plans that came together give way only on evidence. */
function givesWay(a: Plan, b: Plan, dropsLater: number): "same" | "older" | undefined {
  const isOne = isOneStack(a, b);
  if (isOne === false || (!isOne && dropsLater === 0)) return undefined;
  const [rank, otherRank] = [FORMS.indexOf(a.input), FORMS.indexOf(b.input)];
  const [lesser, better] = rank > otherRank ? [a, b] : [b, a];
  if (rank !== otherRank && isSamePlan(changesIn(lesser), changesIn(better)))
    return rank > otherRank ? "same" : undefined;
  const later = Date.parse(b.plannedAt ?? "") - Date.parse(a.plannedAt ?? "") || dropsLater;
  return later > 0 ? "older" : undefined;
}

export async function successionIn(found: FoundPlan[]): Promise<Succession> {
  const succession: Succession = { current: found, previous: new Map(), replaced: new Map() };
  if (new Set(found.map(({ item }) => item)).size < 2) return succession;
  const plans = new Map<FoundPlan, Plan[]>();
  for (const one of found) plans.set(one, await readPlans(one.file).catch(() => []));
  const wayOf = (a: FoundPlan, b: FoundPlan): "same" | "older" | undefined => {
    if (a.item === b.item || a.item.role === "plan" || b.item.role === "plan") return undefined;
    if (a.item.drop !== b.item.drop && sameBytes(a.file.bytes, b.file.bytes))
      return a.item.drop > b.item.drop ? "same" : undefined;
    try {
      const ways =
        plans.get(a)?.map((plan) =>
          plans
            .get(b)
            ?.map((other) => givesWay(plan, other, b.item.drop - a.item.drop))
            .find(Boolean),
        ) ?? [];
      return ways.length === 0 || !ways.every(Boolean) ? undefined : ways.includes("older") ? "older" : "same";
    } catch {
      // A damaged plan is opened, and reported then.
      return undefined;
    }
  };
  const ways = new Map(
    found.map((a) => [
      a,
      new Map(found.flatMap((b) => [wayOf(a, b)].flatMap((way) => (way ? [[b, way] as const] : [])))),
    ]),
  );
  const last = found.filter((one) => ways.get(one)?.size === 0);
  // The fewer that come after a plan, the newer it is.
  for (const one of found.toSorted((a, b) => (ways.get(b)?.size ?? 0) - (ways.get(a)?.size ?? 0))) {
    const by = last.find((other) => ways.get(one)?.has(other));
    if (!by) continue;
    const isSame = ways.get(one)?.get(by) === "same";
    succession.replaced.set(one, { isSame });
    if (!isSame) succession.previous.set(by, one);
  }
  return { ...succession, current: found.filter((one) => !succession.replaced.has(one)) };
}
