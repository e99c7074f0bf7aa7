import { hasMark, Mark, type Term } from "../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { unique } from "../../model/collections.ts";
import { childOf, Unknown } from "../../model/value.ts";
import { unknownParts } from "../reasons/differences.ts";
import { type Reason, reasonFrom, rootReason } from "../reasons/reason.ts";
import { attributeNaming } from "../reasons/starts.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { argumentTerm, noteWorkedOut } from "./arguments.ts";
import { guessBehindLocals, guessUnknown } from "./plan-json/unknowns.ts";

function everChangingRoots(tracing: Tracing, resource: ResourceInstance, name: string, term: Term): Reason[] {
  if (!hasMark(term, Mark.everChanging)) return [];
  const fallback = attributeNaming("value", resource, [name]);
  return tracing.everything
    .walk(term)
    .origins.filter(({ origin }) => origin.kind === "function")
    .map((found) => ({
      ...rootReason(resource, [name], { origins: [found], fallback }, "traced"),
      route: found.route,
    }));
}

/** Where the unknown arguments come from, of an instance that has no old values to compare with. */
export function traceUnknowns(tracing: Tracing, resource: ResourceInstance): Reason[] {
  const { instance, declaration } = resource;
  if (!declaration || instance.after instanceof Unknown) return [];
  return Object.keys(instance.after ?? {})
    .sort()
    .flatMap((name) => {
      const term = argumentTerm(tracing, resource, name);
      if (!term) return [];
      const parts = unknownParts(term, childOf(instance.after, name), [name]);
      const reasons = parts.flatMap((part) => {
        if (hasMark(part.term, Mark.loose)) return guessUnknown(tracing, { ...part, resource, wasMatched: false });
        noteWorkedOut(tracing, resource, part.path, part.term);
        const reaches = tracing.pending.walk(part.term).reaches.filter((reach) => reach.effect === "unknown");
        return reaches.map((reach) => reasonFrom(reach, "unknown", resource, part.path));
      });
      const [first] = parts;
      const needsMore = parts.length > unique(reasons.map(({ source }) => source?.resources)).length;
      const hidden = first
        ? guessBehindLocals(tracing, { ...first, resource, wasMatched: false }, reasons, needsMore)
        : [];
      return [...reasons, ...hidden, ...everChangingRoots(tracing, resource, name, term)];
    });
}
