// Which outcomes of an earlier run still hold.
import { blockOf, within } from "../model/address.ts";
import type { PlannedInstance } from "../model/plan.ts";
import type { BlockInModule } from "./block.ts";
import type { EditedSince } from "./edited.ts";
import type { Prediction } from "./prediction.ts";
import { readsFiles } from "./reads/files.ts";
import { instancesIn, type Outcome, type Run } from "./run.ts";

/** Whether something beside its own text and what that reads makes a block plan otherwise. */
export function isReplanned(
  prediction: Prediction,
  { earlier }: EditedSince,
  block: string,
  provider: string,
): boolean {
  const named = ({ scenario }: Run): string[] => [...(scenario.replace ?? []), ...(scenario.results?.keys() ?? [])];
  return (
    earlier.createsFirst.has(block) !== prediction.createsFirst.has(block) ||
    earlier.priors.movesInto(block) !== prediction.priors.movesInto(block) ||
    [earlier, prediction].some((run) => named(run).some((address) => blockOf(address) === block)) ||
    [earlier, prediction].some(
      (run) => run.imports?.names(block) || run.providers?.isUpgraded(provider.replace(/\..*/s, "")),
    )
  );
}

/** The earlier outcome of a block, if no edit reaches it. */
export function keptOutcome(
  prediction: Prediction,
  since: EditedSince,
  { declaration, block, module }: BlockInModule,
): Outcome | undefined {
  const {
    arguments: values,
    count,
    forEach,
    enabled,
    replaceTriggeredBy,
    conditions,
    provider,
    mode,
    type,
  } = declaration;
  const outcome = since.outcomeThen(module, block);
  if (!outcome || outcome.doubt || prediction.modules.doubtOf(module) || since.isRewritten(module.node, block))
    return undefined;
  const read = [...values.values(), count, forEach, enabled, ...replaceTriggeredBy, ...conditions];
  if (since.reaches(module, read) || since.provider(module, provider)) return undefined;
  // A module instance that was on its way out has no instances to keep.
  if (outcome.current.size === 0 && !count && !forEach && !enabled) return undefined;
  if (outcome.others.some(({ reason }) => reason === "delete_because_no_module")) return undefined;
  if (mode === "managed") return outcome;
  const wait = prediction.waits.of({ module, declaration, block: within(module.node.address, block) });
  const waitsAsBefore = ({ reason, doubt }: PlannedInstance): boolean =>
    !doubt &&
    (reason === "read_because_config_unknown" || (reason === "read_because_dependency_pending") === wait.isPending);
  const isSame = !wait.doubt && !(since.filesDiffer && readsFiles(type)) && instancesIn(outcome).every(waitsAsBefore);
  return isSame ? outcome : undefined;
}
