// The start of the first line: what is destroyed or replaced, and who gains access.
import type { Stack } from "../../model/review.ts";
import { isData } from "../../query/lenses/blocks.ts";
import type { Phrase } from "../answers.ts";
import { say } from "../phrase.ts";
import { thingsAt } from "../sentences/nouns.ts";
import { accessClauses } from "./access.ts";

const MAX_KINDS = 2;

/** Empty if there is nothing of the kind. What stores data is named first. */
export function impactOf(stacks: Stack[]): Phrase {
  const clause = (verb: string, action: string): Phrase[] => {
    const found = stacks.flatMap(({ instances, findings }) => {
      const grave = new Set(findings.flatMap(({ rule, address }) => (rule === "stateful-destroy" ? address : [])));
      return instances
        .filter((instance) => instance.action === action && !isData(instance.address))
        .map(({ address }) => ({ address, isGrave: grave.has(address) }));
    });
    const addresses = found.sort((a, b) => Number(b.isGrave) - Number(a.isGrave)).map(({ address }) => address);
    return addresses.length > 0 ? [say`${verb} ${thingsAt(addresses, MAX_KINDS)}`] : [];
  };
  const clauses = [...clause("destroys", "delete"), ...clause("replaces", "replace"), ...accessClauses(stacks)];
  const [first, ...rest] = clauses.flatMap((phrase, at) => say`${at > 0 && "; "}${phrase}`);
  return typeof first === "string" ? say`${first.charAt(0).toUpperCase() + first.slice(1)}${rest}` : [];
}
