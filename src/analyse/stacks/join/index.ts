import { groupBy } from "../../../model/collections.ts";
import { joinPath } from "../../../read/source/paths.ts";
import type { Member } from "../member.ts";
import { type Join, matchAmong } from "./join.ts";
import { LookupMatcher } from "./lookups.ts";
import { OutputMatcher } from "./outputs.ts";

export const dependencyAddress = (name: string): string => `dependency.${name}`;

function dependencyJoins({ unit, folder }: Member, byFolder: Map<string, Member[]>): Join[] {
  return (unit?.dependencies ?? []).map(({ name, path }) => {
    const members = path === undefined || path === "." ? [] : (byFolder.get(joinPath(folder, path)) ?? []);
    return { name: dependencyAddress(name), ...matchAmong(members, "traced") };
  });
}

/** Each stack after those that it reads. A join that would close a cycle is marked, and does not count. */
function inApplyOrder(joins: Map<Member, Join[]>): Map<Member, Join[]> {
  const ordered = new Map<Member, Join[]>();
  const entered = new Set<Member>();
  const visit = (member: Member): void => {
    entered.add(member);
    const own = joins.get(member) ?? [];
    for (const join of own) {
      if (join.upstream && !entered.has(join.upstream)) visit(join.upstream);
      else if (join.upstream && !ordered.has(join.upstream)) join.isCycle = true;
    }
    ordered.set(member, own);
  };
  for (const member of joins.keys()) if (!entered.has(member)) visit(member);
  return ordered;
}

/** Where each stack reads others, with the stacks in the order in which they are to be applied. */
export function joinsAmong(members: Member[]): Map<Member, Join[]> {
  const [outputs, lookups] = [new OutputMatcher(members), new LookupMatcher(members)];
  const byFolder = groupBy(members, ({ folder }) => joinPath(folder));
  const joinsOf = (member: Member): Join[] => [
    ...outputs.joinsOf(member),
    ...dependencyJoins(member, byFolder),
    ...lookups.joinsOf(member),
  ];
  return inApplyOrder(new Map(members.map((member) => [member, joinsOf(member)])));
}
