import { unique } from "../../model/collections.ts";
import { childOf, Unknown } from "../../model/value.ts";
import type { Subject } from "../estate.ts";
import { hasMark, Mark, type Term } from "../evaluate/term.ts";
import { guessBehindLocals, guessUnknown } from "../guess/plan-json/unknowns.ts";
import { argumentTerm, noteWorkedOut } from "./arguments.ts";
import { unknownParts } from "./differences.ts";
import { type Reason, reasonFrom, rootReason } from "./reason.ts";
import { attributeNaming } from "./starts.ts";
import type { Tracing } from "./tracing.ts";

function everChangingRoots(tracing: Tracing, subject: Subject, name: string, term: Term): Reason[] {
  if (!hasMark(term, Mark.everChanging)) return [];
  const fallback = attributeNaming("value", subject, [name]);
  return tracing.everything
    .walk(term)
    .origins.filter(({ origin }) => origin.kind === "function")
    .map((found) => ({ ...rootReason(subject, [name], { origins: [found], fallback }, "traced"), route: found.route }));
}

/** Where the unknown arguments come from, of an instance that has no old values to compare with. */
export function traceUnknowns(tracing: Tracing, subject: Subject): Reason[] {
  const { instance, declaration } = subject;
  if (!declaration || instance.after instanceof Unknown) return [];
  return Object.keys(instance.after ?? {})
    .sort()
    .flatMap((name) => {
      const term = argumentTerm(tracing, subject, name);
      if (!term) return [];
      const parts = unknownParts(term, childOf(instance.after, name), [name]);
      const reasons = parts.flatMap((part) => {
        if (hasMark(part.term, Mark.loose)) return guessUnknown(tracing, { ...part, subject, wasMatched: false });
        noteWorkedOut(tracing, subject, part.path, part.term);
        const reaches = tracing.pending.walk(part.term).reaches.filter((reach) => reach.effect === "unknown");
        return reaches.map((reach) => reasonFrom(reach, "unknown", subject, part.path));
      });
      const [first] = parts;
      const needsMore = parts.length > unique(reasons.map(({ source }) => source?.subjects)).length;
      const hidden = first
        ? guessBehindLocals(tracing, { ...first, subject, wasMatched: false }, reasons, needsMore)
        : [];
      return [...reasons, ...hidden, ...everChangingRoots(tracing, subject, name, term)];
    });
}
