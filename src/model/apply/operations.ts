import { blockOf } from "../address.ts";
import { groupBy, reachable, remember, unique } from "../collections.ts";
import type { Instance, Stack } from "../review.ts";

/** One step that apply takes, on all instances of a block that it treats alike. */
export interface Operation {
  block: string;
  instances: number[];
  step: "create" | "update" | "read" | "delete";
  /** For a step of a replacement: the position of the other step. */
  other?: number;
  /** A destroy that follows the creates and updates around it, under `create_before_destroy`. */
  late: boolean;
  /** The upstream blocks that the state records. Undefined where they are the ones in the configuration. */
  recorded?: readonly string[];
  /** Set where the instances of one module call take different steps: which group of like instances this is in. */
  moduleGroup?: { call: string; number: number };
}

interface Acting {
  at: number;
  instance: Instance;
  block: string;
  late: boolean;
  /** Instances with the same kind take the same steps. */
  kind: string;
}

const STEPS = ["create", "update", "read", "delete"] as const;
const MODULE_INSTANCE = /^(?:module\.[^.[]+(?:\[(?:\d+|"[^"\\]*(?:\\.[^"\\]*)*")\])?\.)*/;

/** The module instance of an address, with the dot after it. For a block, that is its module call. */
export const modulePrefixOf = (address: string): string => MODULE_INSTANCE.exec(address)?.[0] ?? "";

/** Moving, importing and forgetting touch only the state. */
function stepOf({ action }: Instance): Operation["step"] | "replace" | undefined {
  if (action === "replace") return action;
  return STEPS.find((step) => action === step || action.split(/, ?/).includes(step));
}

/** Plan JSON does not show the state's flag, so take the blocks that have the setting, and all that they depend on. */
function probablyLateBlocks({ instances, dependencies, detail }: Stack): Set<string> {
  if (detail.input === "saved-plan") return new Set();
  const asking = Object.keys(detail.blocks).filter((block) => detail.blocks[block]?.createBeforeDestroy);
  const shown = instances.filter((instance) => instance.detail.createsFirst).map(({ address }) => blockOf(address));
  return new Set(reachable(unique([...asking, ...shown]), (block) => dependencies[block] ?? []).keys());
}

function actingIn(stack: Stack): Acting[] {
  const lateBlocks = probablyLateBlocks(stack);
  const acting: Acting[] = [];
  stack.instances.forEach((instance, at) => {
    const { address, action, deposed, detail } = instance;
    if (action === "no-op" || !stepOf(instance)) return;
    const block = blockOf(address);
    const deletesLate = action === "delete" && (detail.deletesLast || deposed !== undefined || lateBlocks.has(block));
    const late = action === "replace" ? detail.createsFirst === true : deletesLate;
    acting.push({ at, instance, block, late, kind: `${block} ${action} ${late}` });
  });
  return acting;
}

/**
 * Terraform orders no destroy against a step in another instance of the same module, and OpenTofu no reference either.
 * So the instances of a call are sorted into groups that take the same steps. A call with too many is left as one.
 */
function moduleGroupsOf(
  { detail }: Stack,
  acting: Acting[],
  mostGroups: number,
): Map<Acting, Operation["moduleGroup"]> {
  const groups = new Map<Acting, Operation["moduleGroup"]>();
  const inKeyedModules = acting.filter(({ instance }) => instance.address.includes("]."));
  for (const [call, members] of groupBy(inKeyedModules, ({ block }) => modulePrefixOf(block))) {
    const destroys = members.some(({ instance }) => instance.action === "delete" || instance.action === "replace");
    if (!destroys && detail.tool !== "opentofu") continue;
    const modules = groupBy(members, ({ instance }) => modulePrefixOf(instance.address)).values();
    const alike = groupBy(modules, (inside) => String(unique(inside.map(({ kind }) => kind)).sort()));
    if (alike.size === 1 || alike.size > mostGroups) continue;
    [...alike.values()].forEach((same, number) => {
      for (const member of same.flat()) remember(groups, member, () => ({ call, number }));
    });
  }
  return groups;
}

export function operationsOf(stack: Stack, mostModuleGroups: number): Operation[] {
  const acting = actingIn(stack);
  const moduleGroups = moduleGroupsOf(stack, acting, mostModuleGroups);
  const operations: Operation[] = [];
  for (const members of groupBy(acting, (one) => `${one.kind} ${moduleGroups.get(one)?.number}`).values()) {
    const first = members[0] as Acting;
    const { instance, block, late } = first;
    const step = stepOf(instance);
    const { storedDependencies, priorDependencies } = stack.detail.blocks[block] ?? {};
    const exists = step !== "create" && step !== "read";
    const shared = {
      block,
      instances: members.map(({ at }) => at),
      recorded: step === "delete" ? storedDependencies : exists ? priorDependencies : undefined,
      moduleGroup: moduleGroups.get(first),
    };
    const at = operations.length;
    if (step === "replace") {
      operations.push({ ...shared, step: "delete", other: at + 1, late });
      operations.push({ ...shared, step: "create", other: at, late: false });
    } else if (step) operations.push({ ...shared, step, late });
  }
  return operations;
}
