import type { ModuleNode, ResourceInstance } from "../../language/module-tree.ts";
import { blockOf, formatModules, parseAddress, within } from "../../model/address.ts";
import type { Refactoring } from "../../model/configuration.ts";
import type { Place } from "../../model/expression.ts";
import { sameValue, valueAt } from "../../model/value.ts";
import { type Naming, named, type Reason, rootReason, statedRoot } from "../reasons/reason.ts";
import { attributeNaming } from "../reasons/starts.ts";

/** The `moved`, `import` or `removed` block that speaks of a block, looking outwards from its own module. */
function refactoringOf(
  { module, block }: ResourceInstance,
  kind: Refactoring["kind"],
): { address: string; place: Place } | undefined {
  for (let node: ModuleNode | undefined = module.node; node; node = node.parent) {
    for (const refactoring of node.configuration.refactorings) {
      const address = within(node.address, blockOf((kind === "removed" ? refactoring.from : refactoring.to) ?? ""));
      if (refactoring.kind === kind && `${block}.`.startsWith(`${address}.`))
        return { address, place: refactoring.place };
    }
  }
  return undefined;
}

function refactored(
  resource: ResourceInstance,
  kind: Naming["kind"],
  written: Refactoring["kind"],
  otherwise = resource.block,
): Naming {
  const found = refactoringOf(resource, written);
  return named(kind, found?.address ?? otherwise, found?.place);
}

/** The module call, when it is a whole module that moved. */
function movedUnit({ instance, block, localBlock }: ResourceInstance): string {
  const from = parseAddress(instance.movedFrom ?? "");
  const keptItsName = from?.modules.length && blockOf(instance.movedFrom ?? "").endsWith(`.${localBlock}`);
  return keptItsName && instance.module && formatModules(from.modules) !== instance.module
    ? blockOf(instance.module)
    : block;
}

/** The plan names an attribute that forces the replacement, and nothing that whyplan has traced leads into it. */
export function providerForced(resource: ResourceInstance, reasons: Reason[]): Reason[] {
  const { action, replacePaths, reason, before, after } = resource.instance;
  const causal = reasons.filter(({ aside }) => !aside);
  const isExplained =
    /tainted|request|triggers/.test(reason ?? "") ||
    causal.some(({ into }) => replacePaths.some((path) => into[0] === undefined || into[0] === path[0]));
  const [path] = action === "replace" && !isExplained ? replacePaths : [];
  if (!path || (causal.length > 0 && !sameValue(valueAt(before, path), valueAt(after, path)))) return [];
  const naming = attributeNaming("provider-forced", resource, path);
  return [
    rootReason(
      resource,
      path,
      { origins: [], fallback: { ...naming, place: naming.place ?? resource.declaration?.place } },
      "stated",
    ),
  ];
}

/** The causes that the plan gives in so many words. */
export function statedReasons(resource: ResourceInstance): Reason[] {
  const { address, action, reason, deposed, drift, movedFrom, imported } = resource.instance;
  if (action === "no-op" && !movedFrom && !imported && !deposed) return [];
  const place = resource.declaration?.place;
  const namings = [
    deposed && named("deposed", address, place),
    reason === "replace_because_tainted" && named("tainted", address, place),
    reason === "replace_by_request" && named("requested", address, place),
    action === "create" && drift && named("drift", address, place),
    action === "forget" && !deposed && refactored(resource, "forgotten", "removed"),
    movedFrom && refactored(resource, "moved", "moved", movedUnit(resource)),
    imported && refactored(resource, "imported", "import"),
  ];
  return namings.flatMap((naming) => (naming ? [statedRoot(resource, naming)] : []));
}
