import { leftBehind } from "../../model/apply/left-behind.ts";
import { skippedAtApply, skipsPulledIn } from "../../model/apply/skipped.ts";
import { reachable, uniqueBy } from "../../model/collections.ts";
import { type Finding, isOf, SeveritySchema, severityOfLoss } from "../../model/finding.ts";
import type { Link } from "../../model/link.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import { instancesWhere, isData } from "./blocks.ts";
import { isInScope, type Scope } from "./scope.ts";

/** These say that a change goes wrong for something that stays, so they hold wherever that change is in the plan. */
const SET_OFF_BY_OTHER = new Set(["replaced-parent", "stale-computed", "read-own-resource"]);
/** These need both of their changes in the plan. */
const NEED_BOTH = new Set(["missing-moved", "name-clash", "destroy-undoes-create"]);
/** These are about the plan's own options or its failure, and are worked out anew or not at all. */
const NOT_CARRIED_OVER = new Set(["target-left-behind", "target-skipped", "unknown-keys", "left-without"]);

/** The findings of the open plan that the narrower one would have too. */
function carriedOver(stack: Stack, { roles }: Scope): Finding[] {
  const index = indexOf(stack);
  const isIn = (address: string): boolean =>
    [...index.atAddress(address), ...index.ofBlock(address)].some((at) => isInScope(roles[at]));
  return stack.findings.filter((finding) => {
    const { rule, address } = finding;
    const { other } = finding.detail;
    const cycle = isOf(finding, "apply-cycle") && finding.detail.cycle;
    if (NOT_CARRIED_OVER.has(rule)) return false;
    if (cycle) return cycle.every((step) => isIn(step.address));
    if (rule === "index-shift" || SET_OFF_BY_OTHER.has(rule)) return isIn(other?.address ?? address);
    return isIn(address) && (!NEED_BOTH.has(rule) || isIn(other?.address ?? address));
  });
}

/** A deferred read matters only as far as what takes its result is in the plan. */
function narrowedCascade(stack: Stack, { roles }: Scope, finding: Finding): Finding[] {
  const index = indexOf(stack);
  const readers = (at: number): Link[] =>
    index
      .linksOutOf(at)
      .flatMap((link) => stack.detail.links[link] ?? [])
      .filter(({ kind, to }) => kind === "unknown" && isInScope(roles[to]));
  const isRead = (at: number): boolean => isData(index.blockOf(at));
  const reads = reachable(index.atAddress(finding.address), (at) =>
    readers(at)
      .map(({ to }) => to)
      .filter(isRead),
  );
  const links = [...reads.keys()].flatMap(readers);
  if (links.some(({ forces }) => forces)) return [finding];
  const isUpdating = links.some(({ to }) => stack.instances[to]?.action === "update");
  return isUpdating ? [{ ...finding, severity: finding.severity === "danger" ? "warning" : finding.severity }] : [];
}

const CHANGING = new Set<Link["kind"]>(["value", "unknown", "keys", "trigger"]);

/** Objects that exist, are left out, and read something that the narrower plan changes. */
function readersLeftOut(stack: Stack, { roles }: Scope): Finding[] {
  const { instances, detail } = stack;
  const index = indexOf(stack);
  const changesInScope = (at: number): boolean => isInScope(roles[at]) && instances[at]?.action !== "no-op";
  const changing = detail.sources.map((source) => source.instances.find(changesInScope));
  const reads = detail.links.filter(({ kind, to }) => CHANGING.has(kind) && !isInScope(roles[to]));
  const direct = reads.filter(
    ({ source = -1, into, kind }) => changing[source] !== undefined && (into.length > 0 || kind === "trigger"),
  );
  // A data source that is left out is not read again, so its readers stay behind too.
  const intoData = new Map(
    direct
      .filter(({ to }) => isData(index.blockOf(to)))
      .map((link) => [link.to, link] as const)
      .reverse(),
  );
  const indirect = reads.flatMap((link) => {
    const first = intoData.get(detail.sources[link.source ?? -1]?.instances[0] ?? -1);
    return first ? [{ ...first, to: link.to, into: link.into }] : [];
  });
  return [...direct, ...indirect].flatMap(({ kind, to, into, source = -1, evidence }): Finding[] => {
    const [reader, from] = [instances[to] as Instance, instances[changing[source] ?? -1] as Instance];
    if (reader.action === "create" || isData(index.blockOf(to))) return [];
    const changed = { address: from.address, action: from.action, path: detail.sources[source]?.path };
    const read = { reader: reader.address, into, isTrigger: kind === "trigger", source: changed, evidence };
    return [{ rule: "target-left-behind", ...leftBehind(read) }];
  });
}

function skipped(stack: Stack, { roles, options }: Scope): Finding[] {
  if (options.exclude || !skipsPulledIn(stack.detail)) return [];
  const pending = instancesWhere(stack, ({ action }, at) => action !== "no-op" && isInScope(roles[at])).map((at) => {
    const { address, action } = stack.instances[at] as Instance;
    const block = indexOf(stack).blockOf(at);
    return { address, action, block, isManaged: !isData(block), isTarget: roles[at] === "asked" };
  });
  return skippedAtApply(stack.detail, pending, indexOf(stack).dependenciesOf, true).map((raised) => ({
    rule: "target-skipped",
    ...raised,
  }));
}

/** The Review does not say what an object's protective settings would do to a destroy that is not planned. */
function dataDestroyed(stack: Stack, { roles }: Scope): Finding[] {
  return Object.entries(stack.detail.blocks).flatMap(([block, { stores }]) => {
    if (!stores) return [];
    const severity = severityOfLoss(stores);
    const detail = { evidence: "stated", variant: "what-if", holds: stores.holds } as const;
    const destroyed = indexOf(stack)
      .ofBlock(block)
      .filter((at) => isInScope(roles[at]));
    return destroyed.map(
      (at): Finding => ({ rule: "stateful-destroy", address: stack.instances[at]?.address ?? "", severity, detail }),
    );
  });
}

/** The findings that a plan with these options would raise, worked out from the plan that is open. */
export function whatIfFindings(stack: Stack, scope: Scope): Finding[] {
  if (stack.detail.mode === "destroy") return carriedOver(stack, scope);
  if (scope.options.destroy) return dataDestroyed(stack, scope);
  const rank = ({ severity }: Finding): number => SeveritySchema.options.indexOf(severity);
  const kept = carriedOver(stack, scope).flatMap((finding) =>
    finding.rule === "deferred-cascade" ? narrowedCascade(stack, scope, finding) : finding,
  );
  const all = [...kept, ...readersLeftOut(stack, scope), ...skipped(stack, scope)];
  // Of two at one address, the last is kept, and that must be the worse one.
  const mildestFirst = all.toSorted((a, b) => rank(b) - rank(a));
  return uniqueBy(mildestFirst, ({ rule, address }) => `${rule} ${address}`).sort((a, b) => rank(a) - rank(b));
}
