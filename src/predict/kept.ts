// Which outcomes of an earlier run still hold.
import type { ModuleInstance, ModuleNode } from "../language/module-tree.ts";
import { blockOf, within } from "../model/address.ts";
import { lazy } from "../model/collections.ts";
import type { ResourceBlock } from "../model/configuration.ts";
import type { PlannedInstance } from "../model/plan.ts";
import type { EditedSince } from "./edited.ts";
import type { Prediction } from "./prediction.ts";
import { readsFiles } from "./reads/files.ts";
import { instancesIn, type Outcome, type Run } from "./run.ts";

/** Whether something beside its own text and what that reads makes a block plan otherwise. */
function isReplanned(prediction: Prediction, { earlier }: EditedSince, block: string, provider: string): boolean {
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

type KeptIn = (module: ModuleInstance) => Outcome | undefined;

/** Gives an earlier outcome of a block in each of its module's instances, if no edit reaches it there. */
export function keptOutcomes(
  prediction: Prediction,
  node: ModuleNode,
  block: string,
  declaration: ResourceBlock,
): KeptIn {
  const [first, second] = prediction.keptFrom.map((since) =>
    lazy(() => keptSince(since, prediction, node, block, declaration)),
  );
  return (module) => first?.()(module) ?? second?.()(module);
}

function keptSince(
  since: EditedSince,
  prediction: Prediction,
  node: ModuleNode,
  block: string,
  declaration: ResourceBlock,
): KeptIn {
  const { count, forEach, enabled, replaceTriggeredBy, conditions, provider, mode, type } = declaration;
  const { modules } = prediction;
  const address = within(node.address, block);
  if (isReplanned(prediction, since, address, provider) || since.isRewritten(node, block)) return () => undefined;
  const read = [...declaration.arguments.values(), count, forEach, enabled, ...replaceTriggeredBy, ...conditions];
  const isReached = since.reachesIn(node, modules.instancesOf(node), read);
  const withOtherProvider = since.providerIn(node, modules.instancesOf(node), provider);
  const earlier = since.earlier.outcomes.get(address);
  return (module) => {
    const outcome = earlier?.get(module.address) ?? since.outcomeThen(module, block);
    if (!outcome || outcome.doubt || modules.doubtOf(module)) return undefined;
    if (isReached(module) || withOtherProvider.has(module)) return undefined;
    // A module instance that was on its way out has no instances to keep.
    if (outcome.current.size === 0 && !count && !forEach && !enabled) return undefined;
    if (outcome.others.some(({ reason }) => reason === "delete_because_no_module")) return undefined;
    if (mode === "managed") return outcome;
    const wait = prediction.waits.of({ module, declaration, block: address });
    const waitsAsBefore = ({ reason, doubt }: PlannedInstance): boolean =>
      !doubt &&
      (reason === "read_because_config_unknown" || (reason === "read_because_dependency_pending") === wait.isPending);
    const isSame = !wait.doubt && !(since.filesDiffer && readsFiles(type)) && instancesIn(outcome).every(waitsAsBefore);
    return isSame ? outcome : undefined;
  };
}
