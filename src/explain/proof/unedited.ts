// Settles each root for which trying the edits found none: it is cleared, tied to an edit after all, or left open.

import { agrees } from "../../language/agreement.ts";
import { hasMark, Mark } from "../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import type { Untied } from "../../model/cause.ts";
import { unique } from "../../model/collections.ts";
import { hasUnknown } from "../../model/value.ts";
import type { Reason, Start } from "../reasons/reason.ts";
import { type Attribution, fromStep, untied } from "../trials/attribution.ts";
import { givenValue } from "../trials/effect.ts";
import type { Proof } from "../trials/proof.ts";

/** Terraform never plans a value that it was not given, so a source that gives the old one is not the plan's. */
function isStale({ diff }: Start): boolean {
  if (!diff?.term?.known || hasMark(diff.term, Mark.pending) || diff.workedOut || hasUnknown(diff.now)) return false;
  const given = givenValue(diff.term);
  return given !== null && agrees(given, diff.now) === "no" && agrees(given, diff.old) === "yes";
}

/** Source is compared with LF endings, but Terraform keeps a file's own in heredocs and templates. */
function differsInLineEndings({ diff }: Start): boolean {
  const [old, now] = [diff?.old, diff?.now].map((value) => JSON.stringify(value ?? null));
  return old !== now && old?.replace(/\\+r(?=\\+n)/g, "") === now?.replace(/\\+r(?=\\+n)/g, "");
}

function fromLineEndings({ edits, earlier, tree }: Proof, { origins }: Start): Attribution {
  const hasReturns = (bytes: Uint8Array | undefined): boolean | undefined => bytes?.includes("\r".charCodeAt(0));
  const paths = unique(origins.flatMap(({ origin }) => origin.site.file ?? origin.expression?.place?.file.path ?? []));
  const converted = paths.filter((path) => {
    const [then, now] = [earlier.folder, tree.plan.folder].map((folder) => hasReturns(folder?.read(path)));
    return then !== undefined && now !== undefined && then !== now;
  });
  const found = converted.map((path) => edits.files.whole(path, true));
  return found[0] ? { ...fromStep(found[0], "only"), edits: found } : untied("line-endings");
}

/** A pull request can also change how Terraform is run. */
function mayBeGivenOtherwise(proof: Proof, { to }: Reason, { origins }: Start): boolean {
  const own = origins.flatMap(({ origin: { site } }) => (site.role === "variable" ? String(site.name[1]) : []));
  const names = origins.length > 0 ? own : proof.upstreamOf(to).variables;
  const sets = (line: string): boolean =>
    /var-file|workspace/i.test(line) || (/[-_]var|\bvars?\b/i.test(line) && names.some((name) => line.includes(name)));
  return names.length > 0 && proof.edits.linesOutside().some(sets);
}

/** The edits without which the change is predicted to be gone. Those that its expressions lead to are tried first. */
function byPrediction(proof: Proof, { to, into }: Reason): Attribution | undefined {
  const { trials, claims, edits } = proof;
  const near = proof.candidatesIn(proof.upstreamOf(to));
  for (const candidates of [near, edits.all().filter((edit) => !edits.variables.unused.has(edit))]) {
    const steps = unique(candidates.map((edit) => trials.stepOf(edit))).filter(
      (step) => claims.remainsWithout(step, trials.without(step).isApplied, to, into) === false,
    );
    const [first] = steps.map((step) => fromStep(step, "proved"));
    if (first) return { ...first, edits: steps.flatMap((step) => fromStep(step, "proved").edits) };
  }
  return undefined;
}

function doubtOf(proof: Proof, reason: Reason, start: Start): Untied | undefined {
  if (proof.earlier.hasNoChanges?.()) return "merged";
  if (isStale(start)) return "stale-source";
  if (proof.tree.plan.folder?.unit && !proof.edits.unit && !proof.earlier.variables) return "untracked";
  if (proof.edits.unit?.runsOtherwise) return "indirect";
  return mayBeGivenOtherwise(proof, reason, start) ? "variable" : undefined;
}

/** `refactoring` is the root of the instance's own import or move, if it has one. */
function settled(proof: Proof, reason: Reason, start: Start, refactoring: Start | undefined): Start {
  const { attribution, fallback } = start;
  const withAttribution = (found: Attribution): Start => ({ ...start, attribution: found });
  const isOwnValue = refactoring !== start && /^(value|unset)$/.test(fallback.kind) && !attribution?.step;
  const belongs =
    isOwnValue && refactoring?.attribution?.edits.length ? { ...refactoring, diff: start.diff } : undefined;
  if (belongs && reason.to.instance.imported) return belongs;
  if (!attribution || attribution.edits.length > 0 || attribution.clear) return start;
  if (attribution.untied && attribution.untied !== "indirect") return start;
  const stated = proof.claims.stated(fallback.kind);
  if (stated) return withAttribution({ edits: [], clear: stated });
  if (differsInLineEndings(start)) return withAttribution(fromLineEndings(proof, start));
  const doubt = doubtOf(proof, reason, start);
  if (doubt) return withAttribution(untied(doubt));
  const clear = proof.claims.plannedEarlier(reason.to, reason.into);
  if (clear) return withAttribution({ edits: [], clear });
  if (clear === undefined) return withAttribution(untied(attribution.untied ?? "unconfirmed"));
  return belongs ?? withAttribution(byPrediction(proof, reason) ?? untied("some-edit"));
}

export function settleRoots(proof: Proof, roots: Reason[]): void {
  const refactorings = new Map<ResourceInstance, Start | undefined>(
    roots
      .filter(({ start }) => /^(moved|imported)$/.test(start?.fallback.kind ?? ""))
      .map(({ to, start }) => [to, start]),
  );
  for (const reason of roots)
    if (reason.start) reason.start = settled(proof, reason, reason.start, refactorings.get(reason.to));
}
