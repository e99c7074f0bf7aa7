import { within } from "../../model/address.ts";
import { reachable, remember, unique } from "../../model/collections.ts";
import { emptyModule, type ModuleCall, type ModuleConfiguration } from "../../model/configuration.ts";
import type { Expression } from "../../model/expression.ts";
import { referenceOf } from "../../model/reference.ts";
import { isLocalSource } from "../../read/source/paths.ts";
import { traversalsIn } from "../evaluate/names.ts";
import type { Edit, ModuleUpgrade } from "./edit.ts";
import { ModuleEdits } from "./module-edits.ts";
import type { SyntaxIds } from "./syntax-ids.ts";
import type { UnitEdits } from "./unit.ts";

/** One module call, or the root module, in both configurations. */
export interface ComparedModule {
  edits: ModuleEdits;
  /** Its own, or that of a module around it. */
  upgrade?: ModuleUpgrade;
  /** One side's source is not at hand, although it may differ from the other's. */
  isAssumed: boolean;
}

/** A source may hold credentials, so only its `ref` is ever named. */
function versionOf({ installedVersion, version, source }: ModuleCall, isBothInstalled: boolean): string | undefined {
  return (isBothInstalled ? installedVersion : undefined) ?? version ?? /[?&]ref=([\w./+-]+)/.exec(source)?.[1];
}

function upgradeOf(
  address: string,
  before: ModuleCall,
  after: ModuleCall,
  callEdits: Edit[],
): ModuleUpgrade | undefined {
  const edits = callEdits.filter(({ path }) => path[0] === "source" || path[0] === "version");
  const isCompared = before.module.fromSource && after.module.fromSource;
  // Code that is not the user's can differ with no edit, when a constraint or a branch lets `init` choose.
  if (edits.length === 0 && (isLocalSource(after.source) || !isCompared)) return undefined;
  const isBothInstalled = !!before.installedVersion && !!after.installedVersion;
  const [from, to] = [versionOf(before, isBothInstalled), versionOf(after, isBothInstalled)];
  return { module: address, edits, isCompared, ...(from !== to && { from, to }) };
}

/** Compares each module with what the same call held before. The keys are the calls' addresses. */
export function compareModules(
  earlier: ModuleConfiguration,
  current: ModuleConfiguration,
  ids: SyntaxIds,
  unit?: UnitEdits,
): Map<string, ComparedModule> {
  const modules = new Map<string, ComparedModule>();
  const compared = new Map<string, ModuleEdits>();
  const add = (address: string, sides: ModuleConfiguration[], upgrade?: ModuleUpgrade, mayDiffer = false): void => {
    const known = sides.filter(({ fromSource }) => fromSource);
    const [before, after] = [known[0] ?? sides.at(-1), known.at(-1) ?? sides.at(-1)];
    if (!before || !after) return;
    const key = [
      upgrade?.module,
      known.length,
      before.folder || address,
      after.folder,
      before === after && address,
    ].join();
    const edits = remember(compared, key, () => new ModuleEdits([before, after], { module: address, upgrade }, ids));
    const isAssumed = mayDiffer && known.length < sides.length;
    modules.set(address, { edits, upgrade, isAssumed });
    for (const name of unique([...after.calls.keys(), ...before.calls.keys()])) {
      const block = `module.${name}`;
      const oldName = edits.renamed.get(block)?.replace("module.", "") ?? name;
      const [old, now] = [before.calls.get(oldName), after.calls.get(name)];
      const own = old && now && upgradeOf(within(address, block), old, now, edits.editsTo(block));
      const inner = [old, now].flatMap((call) => call?.module ?? []);
      const isLocal = isLocalSource((now ?? old)?.source ?? "");
      add(
        within(address, block),
        isAssumed ? [emptyModule(), ...inner.slice(-1)] : inner,
        upgrade ?? own,
        isAssumed || !!own || (isLocal && mayDiffer),
      );
    }
  };
  add("", [earlier, current], unit?.upgrade, true);
  const root = modules.get("");
  if (root && (unit?.earlier?.lacksFiles || unit?.earlier?.lacksModule)) root.isAssumed = true;
  return modules;
}

/** OpenTofu lets variables and locals choose a module's source and version, so an edit to one of them is an upgrade. */
export function addChosenSources(modules: Map<string, ComparedModule>, givenTo: (variable: string) => Edit[]): void {
  for (const [address, { edits }] of modules) {
    for (const { labels, attributes } of edits.current.blocks.filter(({ type }) => type === "module")) {
      const named = (expressions: (Expression | undefined)[]): string[] =>
        traversalsIn(expressions).map((traversal) => referenceOf(traversal).address);
      const starts = named([attributes.get("source"), attributes.get("version")]);
      const read = reachable(starts, (name) => named([edits.current.locals.get(name.replace(/^local\./, ""))]));
      const chosenBy = [...read.keys()].flatMap((name) => [
        ...edits.editsTo(name),
        ...(address === "" && name.startsWith("var.") ? givenTo(name.slice("var.".length)) : []),
      ]);
      const call = within(address, `module.${labels[0]}`);
      if (chosenBy.length === 0) continue;
      const upgrade = { module: call, edits: chosenBy, isCompared: false };
      for (const [inner, module] of modules) if (`${inner}.`.startsWith(`${call}.`)) module.upgrade ??= upgrade;
    }
  }
}
