import { agrees, isDigestOf } from "../../language/agreement.ts";
import type { ModuleUpgrade } from "../../language/edits/edit.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { type FoundOrigin, MAX_ORIGINS } from "../../language/walk.ts";
import { ignoredPart } from "../../model/configuration.ts";
import { isEmpty, scalarText } from "../../model/value.ts";
import { isSourceFile } from "../../read/source/paths.ts";
import type { AttributeDiff } from "../reasons/differences.ts";
import type { Reason, Start } from "../reasons/reason.ts";
import { type Attribution, fromStep, NO_EDIT_FOUND, untied } from "../trials/attribution.ts";
import { givenValue } from "../trials/effect.ts";
import { levelsOf, type Proof } from "../trials/proof.ts";
import type { Upstream } from "../trials/reach.ts";

/** An instance that is moved or imported into a new block has no earlier arguments to compare. */
function fromNewBlock(proof: Proof, resource: ResourceInstance): Attribution | undefined {
  const added = levelsOf(resource)
    .map((level) => proof.wholeBlockEdit(level))
    .find((edit) => edit && !edit.before);
  if (!added) return undefined;
  const step = proof.trials.stepOf(added);
  return step === added ? { edits: [added] } : fromStep(step, "only");
}

/** The configuration has had the new value for some time, and `ignore_changes` kept it from being applied. */
function fromLifecycle(proof: Proof, { to, into }: Reason): Attribution | undefined {
  const level = { module: to.module, block: to.localBlock };
  const edit = proof
    .editsTo(level)
    .find(({ path }) => path[0] === "lifecycle" && (path[1] ?? "ignore_changes") === "ignore_changes");
  const before = proof.trials.earlier.evaluator.configurationOf(to.module).resources.get(to.localBlock);
  const wasIgnored = ignoredPart(before, into) !== "none";
  return edit && wasIgnored ? fromStep(proof.trials.stepOf(edit), "proved") : undefined;
}

/** A value that the caller writes reaches the resource as it is, and the resource has another in the same place. */
function isCallersOwn({ origins, part }: Start, { module }: ModuleUpgrade): boolean {
  const [before, after] = [scalarText(part?.before), scalarText(part?.after)];
  const isOutside = ({ origin: { site, expression } }: FoundOrigin): boolean =>
    module ? !`${site.module.address}.`.startsWith(`${module}.`) : !isSourceFile(expression?.place?.file.path ?? "");
  const content = origins.filter(({ role }) => role === "content");
  return !!before && content.length > 0 && content.every((one) => isOutside(one) && scalarText(one.value) === after);
}

/** Without the old module, a change that passes through the new one is put down to the upgrade, if it can be. */
export function fromUnseenUpgrade({ modules }: Upstream, start: Start): Attribution | undefined {
  const upgrade = modules.map((module) => module.upgrade).find((one) => one && !one.isCompared);
  if (!upgrade) return undefined;
  return isCallersOwn(start, upgrade) ? untied("old-module") : fromStep(upgrade, "likely");
}

export function fromProviderUpgrade(proof: Proof, { instance }: ResourceInstance): Attribution | undefined {
  const edit = proof.edits.providerVersions.get(instance.provider);
  if (!edit) return undefined;
  const constraints = proof.edits
    .all()
    .filter(
      ({ target, path }) => target.kind === "block" && target.block === "terraform" && path[1] === instance.provider,
    );
  return { ...fromStep(edit, "likely"), edits: [edit, ...constraints] };
}

/** No edit is found only if all that the root is made from is at hand on both sides. */
export function unlessAssumed(proof: Proof, upstream: Upstream, { origins }: Start): Attribution {
  const { variables, files } = proof.edits;
  const sites = origins.map(({ origin }) => origin.site);
  const isWhole = origins.length > 0 && origins.length < MAX_ORIGINS;
  const read = isWhole
    ? sites.flatMap(({ role, name }) => (role === "variable" ? String(name[1]) : []))
    : upstream.variables;
  const isUnset = (name: string): boolean =>
    [...variables.unused.keys()].some(
      ({ target, after }) => target.kind === "assignment" && target.variable === name && !after,
    );
  if (read.some((name) => variables.byName.get(name)?.isAssumed || isUnset(name))) return untied("variable");
  const paths = origins.flatMap(
    ({ origin }) => origin.site.file ?? (origin.kind === "file" ? (origin.label ?? "") : []),
  );
  const lacksFile = isWhole
    ? paths.some((path) => !path || files.assumed.has(path))
    : upstream.readsFiles && files.assumed.size > 0;
  const isGenerated = origins.some(({ origin }) =>
    proof.earlier.assumedFiles?.has(origin.expression?.place?.file.path ?? ""),
  );
  return lacksFile || isGenerated || upstream.modules.some(({ isAssumed }) => isAssumed)
    ? untied("untracked")
    : NO_EDIT_FOUND;
}

/** What to say of a difference that no single edit to its expression accounts for. */
export function withoutEdit(proof: Proof, reason: Reason, diff: AttributeDiff, isOpen: boolean): Attribution {
  const { to, into, start } = reason;
  if (!start) return untied("guess");
  const upstream = proof.upstreamOf(to, String(into[0]));
  // A provider can change what it fills in and how it stores a value, but not what the configuration asks for.
  const isProviders =
    isEmpty(givenValue(diff.term)) ||
    isDigestOf(diff.old, diff.now) ||
    agrees(diff.now, diff.old) !== "no" ||
    agrees(givenValue(diff.term), diff.now) === "no";
  const found =
    fromNewBlock(proof, to) ??
    fromLifecycle(proof, reason) ??
    fromUnseenUpgrade(upstream, start) ??
    (isProviders ? fromProviderUpgrade(proof, to) : undefined);
  if (found) return found;
  if (reason.evidence === "inferred") return untied("guess");
  return isOpen ? untied("indirect") : unlessAssumed(proof, upstream, start);
}
