// Why a change that no edit explains is in the plan.

import { coreOf, partsOf, type Reading, type Term } from "../../language/evaluate/term.ts";
import { isManaged, isPending } from "../../language/module-tree.ts";
import type { Diagnosis } from "../../model/cause.ts";
import { formatPath } from "../../model/path.ts";
import type { Commit } from "../../model/sources.ts";
import { isEmpty, scalarText } from "../../model/value.ts";
import type { Reason, Start } from "../reasons/reason.ts";
import type { Proof } from "../trials/proof.ts";

const NOT_IN_THE_CONFIGURATION =
  /^(drift|data|function|tainted|deposed|requested|destroy|read-back|not-imported|provider-forced|always-deferred|check|variable-file)$/;

const outlineOf = ({ id, subject, date }: Commit): Diagnosis["commit"] => ({ id, subject, date });

/** The attribute of an unchanged resource that a value is made from, and that the old value does not hold. */
function movedOn(term: Term | undefined, old: string): Reading | undefined {
  const core = term && coreOf(term);
  if (core?.kind !== "read")
    return (
      core &&
      partsOf(core)
        .map((part) => movedOn(part, old))
        .find(Boolean)
    );
  const text = scalarText(core.value);
  return text && !old.includes(text) && isManaged(core.resource) && !isPending(core.resource) ? core : undefined;
}

/** Two spellings of one id share their start and their end. Another object's id has another end. */
function isRespelled(old: string, now: string): boolean {
  const [before, after] = [old, now].map((text) => text.toLowerCase().split(/[/:]/));
  return !!before && !!after && before.length > 2 && before.at(-1) === after.at(-1);
}

function inHistory(proof: Proof, { to, into }: Reason): Diagnosis | undefined {
  const { history } = proof.earlier;
  if (!history) return undefined;
  const isAbsent = (commit: Commit, side: "before" | "after"): boolean =>
    proof.claims.plannedAt(`${side} ${commit.id}`, commit[side], to, into) === false;
  const ahead = history.ahead();
  const tip = ahead.at(-1);
  const undone = tip && isAbsent(tip, "after") ? (ahead.find((commit) => isAbsent(commit, "after")) ?? tip) : undefined;
  if (undone) return { kind: "behind-base", commit: outlineOf(undone) };
  const merged = history.merged().find((commit) => isAbsent(commit, "before"));
  return merged && { kind: "unapplied", commit: outlineOf(merged) };
}

/** Without `proof`, only what the plan alone suggests. */
export function diagnosisOf(proof: Proof | undefined, reason: Reason, start: Start): Diagnosis | undefined {
  const { attribution, diff, fallback } = start;
  if (attribution?.edits.length || NOT_IN_THE_CONFIGURATION.test(fallback.kind)) return undefined;
  const [old, now] = [scalarText(diff?.old), scalarText(diff?.now)];
  const source = old ? movedOn(diff?.term, old) : undefined;
  const name = source && `${source.resource.block}.${formatPath(source.path.slice(0, 1))}`;
  if (!proof) return old && now && name && isRespelled(old, now) ? { kind: "moved-on", name } : undefined;
  const isSettled = attribution?.clear || attribution?.untied === "merged";
  const committed = isSettled ? inHistory(proof, reason) : undefined;
  if (committed) return committed;
  if (name) return { kind: "moved-on", name };
  const machine = diff && proof.upstreamOf(reason.to, String(reason.into[0])).machine;
  if (machine) return { kind: "machine", name: machine };
  if (!isSettled) return undefined;
  const isKept = diff && reason.to.instance.action !== "create" ? !isEmpty(diff.old) && diff.old !== false : undefined;
  return { kind: isKept === undefined ? "existence" : isKept ? "other-value" : "no-value" };
}
