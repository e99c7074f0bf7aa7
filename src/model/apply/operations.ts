import { blockOf } from "../address.ts";
import { append, groupBy, reachable, remember, unique } from "../collections.ts";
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

/** The instances of one block that take the same steps. */
interface Kind {
  block: string;
  /** The first of them. */
  instance: Instance;
  late: boolean;
  instances: number[];
}

/** By module instance, with a dot after its address. */
type ModuleGroups = Map<string, Operation["moduleGroup"]>;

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

function kindsIn(stack: Stack): Kind[] {
  const lateBlocks = probablyLateBlocks(stack);
  const kinds = new Map<string, Kind[]>();
  stack.instances.forEach((instance, at) => {
    const { address, action, deposed, detail } = instance;
    if (action === "no-op" || !stepOf(instance)) return;
    const block = blockOf(address);
    const deletesLate = action === "delete" && (detail.deletesLast || deposed !== undefined || lateBlocks.has(block));
    const late = action === "replace" ? detail.createsFirst === true : deletesLate;
    const alike = kinds.get(block)?.find((kind) => kind.instance.action === action && kind.late === late);
    if (alike) alike.instances.push(at);
    else append(kinds, block, { block, instance, late, instances: [at] });
  });
  return [...kinds.values()].flat();
}

/**
 * A destroy does not wait for steps in another instance of the same module. In OpenTofu, references do not either.
 * So the instances of a call are sorted into groups that take the same steps. A call with too many is left as one.
 */
function moduleGroupsOf({ detail, instances }: Stack, call: string, kinds: Kind[], mostGroups: number): ModuleGroups {
  const destroys = kinds.some(({ instance }) => instance.action === "delete" || instance.action === "replace");
  if (call === "" || (!destroys && detail.tool !== "opentofu")) return new Map();
  const kindsByModule = new Map<string, number[]>();
  kinds.forEach((kind, number) => {
    for (const at of kind.instances) {
      const taken = remember(kindsByModule, modulePrefixOf(instances[at]?.address ?? ""), () => []);
      if (taken.at(-1) !== number) taken.push(number);
    }
  });
  const alike = [...groupBy(kindsByModule.keys(), (module) => String(kindsByModule.get(module))).values()];
  if (alike.length === 1 || alike.length > mostGroups) return new Map();
  return new Map(
    alike.flatMap((modules, number) => {
      const group = { call, number };
      return modules.map((module) => [module, group] as const);
    }),
  );
}

export function operationsOf(stack: Stack, mostModuleGroups: number): Operation[] {
  const operations: Operation[] = [];
  function add({ instance, block, late }: Kind, instances: number[], moduleGroup: Operation["moduleGroup"]): void {
    const step = stepOf(instance);
    const { storedDependencies, priorDependencies } = stack.detail.blocks[block] ?? {};
    const exists = step !== "create" && step !== "read";
    const recorded = step === "delete" ? storedDependencies : exists ? priorDependencies : undefined;
    const shared = { block, instances, recorded, moduleGroup };
    const at = operations.length;
    if (step === "replace") {
      operations.push({ ...shared, step: "delete", other: at + 1, late });
      operations.push({ ...shared, step: "create", other: at, late: false });
    } else if (step) operations.push({ ...shared, step, late });
  }
  for (const [call, kinds] of groupBy(kindsIn(stack), ({ block }) => modulePrefixOf(block))) {
    const groups = moduleGroupsOf(stack, call, kinds, mostModuleGroups);
    const groupOf = (at: number): Operation["moduleGroup"] =>
      groups.size > 0 ? groups.get(modulePrefixOf(stack.instances[at]?.address ?? "")) : undefined;
    for (const kind of kinds)
      for (const [group, members] of groupBy(kind.instances, groupOf)) add(kind, members, group);
  }
  return operations;
}
