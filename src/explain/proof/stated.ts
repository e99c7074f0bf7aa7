import { type Edit, isWholeBlock } from "../../language/edits/edit.ts";
import { providerSetting } from "../../language/evaluate/provider-setting.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { blockOf, within } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { Refactoring } from "../../model/configuration.ts";
import type { Place } from "../../model/expression.ts";
import { eachLeaf } from "../../model/value.ts";
import { locationSettings } from "../../providers/settings.ts";
import { joinPath } from "../../read/source/paths.ts";
import type { Reason, Start } from "../reasons/reason.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { type Attribution, fromStep, NO_EDIT_FOUND, untied } from "../trials/attribution.ts";
import { levelsOf, type Proof } from "../trials/proof.ts";
import { repetitionsOf } from "../trials/reach.ts";
import { isUpgrade } from "../trials/trials.ts";
import { settleRoots } from "./unedited.ts";
import { fromProviderUpgrade, fromUnseenUpgrade, unlessAssumed } from "./without-edit.ts";

/** Their results are made from files in the working tree. */
const READS_FILES = /^(archive_file|external|local_\w+|helm_template|kubectl_\w+)$/;

function fromEdits(proof: Proof, edits: Edit[], start: Start): Attribution | undefined {
  const upgrade = edits.map((edit) => proof.trials.stepOf(edit)).find(isUpgrade);
  if (upgrade) return { ...fromStep(upgrade, "proved"), inModule: edits };
  const isStated = start.fallback.kind !== "sensitivity" && start.fallback.kind !== "data";
  return edits.length > 0 ? { edits, certainty: isStated ? "proved" : "only" } : undefined;
}

function isWrittenAt({ after }: Edit, place: Place | undefined): boolean {
  const start = after?.place?.file === place?.file ? after?.place?.start : undefined;
  return !!place && start !== undefined && place.start <= start && start < place.end;
}

/** Of several `moved` or `import` blocks into one block, those that name this very instance, at either end. */
function refactoringsOf(resource: ResourceInstance): Refactoring[] {
  const { address, movedFrom } = resource.instance;
  return levelsOf(resource).flatMap(({ module }) => {
    const names = (end: string | undefined, whole = ""): boolean =>
      !!end &&
      [".", "[", ""].some((next) =>
        next ? whole.startsWith(within(module.address, end) + next) : whole === within(module.address, end),
      );
    return module.node.configuration.refactorings.filter(
      ({ from, to }) => names(from, movedFrom) || (!from && names(to, address)),
    );
  });
}

/** The `moved`, `import` or `removed` block, and the edits that give the instance its new address. */
function refactoringEdits(proof: Proof, resource: ResourceInstance, { fallback }: Start): Edit[] {
  const levels = levelsOf(resource);
  const everyEdit = unique(
    levels.flatMap(({ module }) => proof.edits.modules.get(module.node.address)?.edits.wholeBlocks ?? []),
  );
  const from = blockOf(resource.instance.movedFrom ?? "");
  const isOldName = ({ target, after }: Edit): boolean =>
    !after && target.kind === "block" && `${from}.`.startsWith(`${within(target.module, target.block)}.`);
  const own = levels.flatMap((level) => proof.wholeBlockEdit(level) ?? []).slice(0, 1);
  const isRekeyed = from === resource.block;
  const keys = levels.flatMap((level) =>
    proof
      .editsTo(level)
      .filter(({ path }) => /^(count|for_each)$/.test(String(path[0])))
      .filter(({ path }) => isRekeyed || (path.length > 1 && path[1] === level.key)),
  );
  const places = [fallback.place, ...refactoringsOf(resource).map(({ place }) => place)];
  const written = everyEdit.filter((edit) => places.some((place) => isWrittenAt(edit, place)) || isOldName(edit));
  return unique([...own, ...written, ...keys]);
}

/** An object seems to be gone when the provider now looks for it in another region or project. */
function fromLocation(proof: Proof, resource: ResourceInstance): Attribution | undefined {
  const { trials, effects, reach } = proof;
  for (const path of resource.instance.drift?.action === "delete" ? locationSettings(resource.instance.provider) : []) {
    const candidates = proof.candidatesIn(reach.of(proof.providerPositions(resource, path)));
    const { steps, isSure } = trials.outcomeOf(candidates, (a, b) =>
      effects.between(providerSetting(a.evaluator, resource, [path]), providerSetting(b.evaluator, resource, [path])),
    );
    if (steps[0]) return fromStep(steps[0], isSure ? "only" : "likely");
  }
  return undefined;
}

/** A data source that returns something new, although its arguments are as they were. */
function fromData(proof: Proof, start: Start): Attribution {
  const data = start.data;
  if (!data) return untied("guess");
  const upstream = proof.upstreamOf(data);
  const own = fromUnseenUpgrade(upstream, start) ?? unlessAssumed(proof, upstream, { ...start, origins: [] });
  if (!READS_FILES.test(data.instance.type)) return own.untied === "variable" ? NO_EDIT_FOUND : own;
  const named: (Edit[] | undefined)[] = [];
  for (const name of data.declaration?.arguments.keys() ?? []) {
    if (name === "output_path") continue;
    eachLeaf(proof.trials.current.evaluator.argument(data, name)?.value, (leaf) => {
      if (typeof leaf === "string") named.push(proof.edits.files.under(joinPath(leaf), proof.tree.plan.folder));
    });
  }
  const edits = named.flatMap((found) => found ?? []);
  const isClosed = data.instance.type !== "external" && named.some((found) => found);
  return fromEdits(proof, edits, start) ?? (isClosed ? own : untied("untracked"));
}

/** For a change whose start the plan does not show, any edit upstream of the instance may be the one. */
function fromAnything(proof: Proof, { to, into }: Reason, start: Start): Attribution {
  const argument = into.length > 0 ? String(into[0]) : undefined;
  const upstream = proof.upstreamOf(to, argument);
  const candidates = proof.candidatesIn(upstream);
  const marks = candidates.filter(
    ({ path, before, after }) =>
      path[0] === "sensitive" ||
      [before, after].some((side) => side?.expression?.kind === "call" && /sensitive$/.test(side.expression.name)),
  );
  const found =
    (start.fallback.kind === "sensitivity" ? fromEdits(proof, marks, start) : undefined) ??
    fromUnseenUpgrade(upstream, start) ??
    (candidates.length === 0 ? fromProviderUpgrade(proof, to) : undefined);
  if (found) return found;
  for (const edit of candidates) proof.suspected.add(edit);
  if (start.fallback.kind === "unexplained") return untied("guess");
  return candidates.length > 0 ? untied("indirect") : unlessAssumed(proof, upstream, start);
}

/** What the earlier configuration says of a root that is no difference in a value, and no change of keys. */
function attributionOf(proof: Proof, reason: Reason, start: Start): Attribution {
  const resource = reason.to;
  const levels = levelsOf(resource);
  const orUpgrade = (edits: Edit[]): Attribution => {
    const upstream = proof.reach.of(levels.flatMap(({ module, block }) => repetitionsOf(module.node.address, block)));
    return fromEdits(proof, edits, start) ?? fromUnseenUpgrade(upstream, start) ?? NO_EDIT_FOUND;
  };
  switch (start.fallback.kind) {
    case "drift":
      return fromLocation(proof, resource) ?? NO_EDIT_FOUND;
    case "provider-forced":
    case "read-back":
      return fromProviderUpgrade(proof, resource) ?? NO_EDIT_FOUND;
    case "tainted":
    case "deposed":
    case "requested":
    case "destroy":
      return NO_EDIT_FOUND;
    case "moved":
    case "imported":
    case "forgotten":
      return orUpgrade(refactoringEdits(proof, resource, start));
    case "always-deferred":
    case "check":
      return orUpgrade(
        levels
          .flatMap((level) => proof.editsTo(level))
          .filter((edit) => isWholeBlock(edit) || edit.path[0] === "depends_on"),
      );
    case "data":
      return fromData(proof, start);
    default:
      return fromAnything(proof, reason, start);
  }
}

/** Gives an attribution to each root that has none yet. */
export function attributeRoots({ proof }: Tracing, reasons: Reason[]): void {
  if (!proof) return;
  const roots = reasons.filter(({ start, aside }) => start && !aside);
  for (const reason of roots) {
    if (!reason.start) continue;
    const { attribution = attributionOf(proof, reason, reason.start) } = reason.start;
    reason.start = { ...reason.start, attribution };
  }
  proof.readAllFiles();
  settleRoots(proof, roots);
  proof.hasOtherChanges ||= roots.some(({ start }) => start?.attribution?.edits.length === 0);
}
