import { orderOf } from "../../model/apply/order.ts";
import { unique } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import { isChange } from "../actions.ts";
import { deferredReadsOf, earlyReadsOf } from "../lenses/deferred.ts";
import { isInScope, type Role, type Scope, type WhatIf } from "../lenses/scope.ts";
import { carriesUnknown, originsOf, wholeSpreadOf } from "../lenses/unknowns.ts";
import { whatIfFindings } from "../lenses/what-if-findings.ts";
import { indexOf } from "../stack-index.ts";
import type { Connection, Scene, SceneItem } from "./picture.ts";
import { instancesOf, linkConnections, orderConnections, subjectsOf } from "./scenes.ts";

type Only = ReadonlySet<number> | undefined;

function tagged(stack: Stack, instances: Iterable<number>, only: Only, tags: Map<number, string>): SceneItem[] {
  const shown = unique(instances).filter((instance) => !only || only.has(instance));
  return subjectsOf(stack, shown).map((subject) => ({ ...subject, tag: subject.tag ?? tags.get(subject.instance) }));
}

function tagsFor(...groups: [string, number[]][]): Map<number, string> {
  return new Map(groups.flatMap(([tag, instances]) => instances.map((instance) => [instance, tag] as const)));
}

function sourcesOf(stack: Stack, links: Link[]): number[] {
  return unique(links.map(({ source = -1 }) => source)).flatMap(
    (source) => stack.detail.sources[source]?.instances ?? [],
  );
}

/** What each read waits for, the read, and what it costs. Without deferred reads, those done while planning. */
export function deferredScene(stack: Stack, only: Only): Scene {
  const { reads, cost } = deferredReadsOf(stack);
  if (reads.length === 0) {
    const { instances, changesAfter } = earlyReadsOf(stack);
    const subjects = tagged(
      stack,
      [...instances, ...changesAfter.values()],
      only,
      tagsFor(["read while planning", instances]),
    );
    return { subjects, connections: orderConnections(stack, subjects) };
  }
  const waiting = reads.flatMap(({ instances }) => instances);
  const affected = new Set([...waiting, ...cost.only, ...cost.escalated, ...cost.anyway]);
  const holds = waiting.flatMap(indexOf(stack).linksInto).flatMap((link) => stack.detail.links[link] ?? []);
  const holders = sourcesOf(
    stack,
    holds.filter(({ kind }) => kind === "wait" || kind === "unknown"),
  );
  const tags = tagsFor(["due to the wait", cost.only], ["replaced due to the wait", cost.escalated]);
  const subjects = tagged(stack, [...holders, ...affected], only, tags);
  const connections = linkConnections(stack, subjects, (link) => Boolean(link.back) && affected.has(link.to));
  return { subjects, connections, labelled: true, undimmed: true };
}

/** The spread from each origin. */
export function unknownsScene(stack: Stack, only: Only): Scene {
  const origins = originsOf(stack);
  const spread = wholeSpreadOf(stack);
  const reached = new Set(spread.reached);
  const starts = origins.flatMap(({ instances }) => instances);
  const tags = tagsFor(
    ["starts here", starts.filter((instance) => !reached.has(instance))],
    ...origins.flatMap(({ call, instances }): [string, number[]][] => (call ? [[call, instances]] : [])),
    [
      "forced by an unknown",
      spread.links.flatMap(({ kind, to, forces }) => (forces && kind === "unknown" ? [to] : [])),
    ],
  );
  const subjects = tagged(stack, [...starts, ...reached], only, tags);
  return {
    subjects,
    connections: linkConnections(stack, subjects, (link) => carriesUnknown(stack, link)),
    labelled: true,
    undimmed: true,
  };
}

interface RoleLook {
  title: string;
  tone: string;
  rank: number;
}

/** The ranks follow the dependencies. A destroy includes the dependents, so its ranks are reversed. */
const ROLE_LOOKS: Record<Exclude<Role, "absent"> | "stale", RoleLook> = {
  asked: { title: "Asked for", tone: "asked", rank: 1 },
  pulled: { title: "Pulled in", tone: "pulled", rank: 0 },
  kept: { title: "In the plan", tone: "pulled", rank: 0 },
  excluded: { title: "Excluded", tone: "asked", rank: 1 },
  stale: { title: "Left out, reads a change", tone: "warning", rank: 2 },
  "left-out": { title: "Left out", tone: "no-op", rank: 3 },
};

function destroyLook(role: keyof typeof ROLE_LOOKS, { exclude }: WhatIf): RoleLook {
  const { title, tone, rank } = ROLE_LOOKS[role];
  if (role === "pulled") return { title: "Destroyed with it", tone: "delete", rank: -rank };
  if (role === "kept") return { title: "Destroyed", tone: "delete", rank: -rank };
  return { title: role === "left-out" && exclude ? "Spared with it" : title, tone, rank: -rank };
}

/** Each instance in the box and colour of its role. `stale` is given for a plan that really is targeted. */
export function scopeScene(stack: Stack, scope: Scope, only: Only, stale?: Map<number, number>): Scene {
  const { roles, options } = scope;
  // A what-if is another plan, with findings of its own.
  const findings = stale ? stack.findings : whatIfFindings(stack, scope);
  const bystander = options.exclude ? "kept" : "left-out";
  const lookOf = (role: keyof typeof ROLE_LOOKS): RoleLook =>
    options.destroy ? destroyLook(role, options) : ROLE_LOOKS[role];
  const changes = (at: number): boolean =>
    options.destroy ? options.exclude : Boolean(stack.instances[at] && isChange(stack.instances[at]));
  // A what-if is about changes: what stays the same and is not touched by the options would only crowd it.
  const matters = (at: number): boolean => stale !== undefined || roles[at] !== bystander || changes(at);
  const subjects = subjectsOf(stack, instancesOf(stack, only).filter(matters), findings).flatMap(
    (subject): SceneItem[] => {
      const role = roles[subject.instance] ?? "absent";
      if (role === "absent") return [];
      const { title, tone, rank } = lookOf(stale?.has(subject.instance) ? "stale" : role);
      const action = options.destroy ? (isInScope(role) ? "delete" : "no-op") : subject.action;
      return [{ ...subject, action, tone, rank, place: [title] }];
    },
  );
  return { subjects, connections: orderConnections(stack, subjects), undimmed: true, aside: lookOf(bystander).title };
}

/** The operations in waves, with a replacement as its two steps. */
export function orderScene(stack: Stack, only: Only): Scene {
  const { operations, waves, waitsFor } = orderOf(stack);
  const subjects: SceneItem[] = [];
  const members = operations.map(({ instances, step, other }, at) => {
    const rank = waves[at] ?? 0;
    const half = other === undefined ? {} : { tone: "replace", tag: step === "delete" ? "old" : "new" };
    return instances
      .filter((instance) => !only || only.has(instance))
      .map((instance) => subjects.push({ instance, action: step, rank, place: [`Wave ${rank + 1}`], ...half }) - 1);
  });
  const connections = waitsFor.flatMap((earlier, at) =>
    earlier.map((other): Connection => ({ from: members[other] ?? [], to: members[at] ?? [], style: "before" })),
  );
  return { subjects, connections, undimmed: true };
}
