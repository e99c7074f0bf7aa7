import { traversalsIn } from "../language/evaluate/names.ts";
import { type ProviderConfiguration, providerConfigurationOf } from "../language/evaluate/provider-configuration.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import { isArriving, isManaged, type ResourceInstance, stays } from "../language/module-tree.ts";
import { remember } from "../model/collections.ts";
import type { Inspection, Raised } from "./inspection.ts";
import { newObjectBehind } from "./unknown-origin.ts";

/** These say which system the provider talks to. Helm nests them in `kubernetes`. */
const SAYS_WHERE =
  /^(?:host|hostname|endpoints?|server|server_url|url|uri|address|kubernetes|config_path|\w*_(?:url|host))$/;
/** These go into the resources, and play no part in reaching them. */
const ONLY_LABELS = /^(?:default_tags|default_labels|ignore_tags|ignore_annotations|ignore_labels)$/;
const MOST_NAMED = 20;

interface Source {
  setting: string;
  resource: ResourceInstance;
  attribute: string | undefined;
  isGuess: boolean;
  /** The new object that it is, or comes from. */
  origin: ResourceInstance | undefined;
}

/** The settings that are unknown, or come from something that is replaced. */
function sourcesOf(inspection: Inspection, { node, name, settings }: ProviderConfiguration): Source[] {
  const { tree, tracing } = inspection;
  // A module with a provider block cannot have `count` or `for_each`, so its address is that of its one instance.
  const module = node.parent ? tree.modules.get(node.address) : tree.root;
  if (!module) return [];
  const declaredBlock = {
    declaration: { name, arguments: settings, dependsOn: [] },
    block: `provider.${name}`,
    module,
  };
  return [...settings].flatMap(([setting, expression]) => {
    if (ONLY_LABELS.test(setting)) return [];
    const term = tracing.after.evaluateIn(declaredBlock, undefined, setting, expression);
    return tracing.pending.walk(term).reaches.flatMap(({ effect, resources: [resource], path }): Source[] => {
      if (!resource || (effect !== "unknown" && resource.instance.action !== "replace")) return [];
      const attribute = typeof path[0] === "string" ? path[0] : undefined;
      const isGuess = hasMark(term, Mark.loose) && path.length === 0;
      return [{ setting, resource, attribute, isGuess, origin: newObjectBehind(inspection, resource) }];
    });
  });
}

function raise(
  inspection: Inspection,
  configuration: ProviderConfiguration,
  users: ResourceInstance[],
): Raised<"provider-unknown">[] {
  // On a first apply nothing is behind the provider yet, and it is configured once its settings are known.
  const existing = users.filter((resource) => isManaged(resource) && !isArriving(resource));
  if (existing.length === 0) return [];
  const sources = sourcesOf(inspection, configuration);
  const moved = sources.find(({ setting, origin }) => origin && SAYS_WHERE.test(setting));
  const source = moved ?? sources.find(({ origin }) => origin) ?? sources[0];
  if (!source) return [];
  const lost = existing.filter(stays);
  const isLost = !!moved && lost.length > 0;
  const affected = isLost ? lost : existing;
  return [
    {
      address: (source.origin ?? source.resource).instance.address,
      severity: isLost && !source.isGuess ? "danger" : "warning",
      detail: {
        evidence: source.isGuess ? "inferred" : "traced",
        variant: isLost ? "lost" : source.origin ? "new" : "unknown",
        other: { address: source.resource.instance.address, path: source.attribute ? [source.attribute] : [] },
        provider: {
          name: configuration.name,
          setting: source.setting,
          behind: affected.slice(0, MOST_NAMED).map(({ instance }) => instance.address),
          count: affected.length,
        },
      },
    },
  ];
}

export function providerUnknown(inspection: Inspection): Raised<"provider-unknown">[] {
  const { tree, stack } = inspection;
  if (tree.plan.mode !== "normal") return [];
  const users = new Map<unknown, { configuration: ProviderConfiguration; blocks: ResourceInstance[][] }>();
  for (const [block, resources] of tree.byBlock) {
    const [first] = resources;
    if (!first || !stack.detail.blocks[block]?.providerDependencies) continue;
    const name = first.declaration?.provider ?? first.instance.provider;
    const configuration = providerConfigurationOf(first.module.node, name);
    if (configuration)
      remember(users, configuration.settings, () => ({ configuration, blocks: [] })).blocks.push(resources);
  }
  return [...users.values()].flatMap(({ configuration, blocks }) => raise(inspection, configuration, blocks.flat()));
}

/** Whether a provider block takes a setting from a local, which plan JSON does not define. */
export function hidesProviderSettings({ tree }: Inspection): boolean {
  const blocks = [...tree.nodes.values()].flatMap(({ configuration }) => [...configuration.providers.values()]);
  const settings = blocks.flatMap((block) =>
    [...block].flatMap(([name, value]) => (SAYS_WHERE.test(name) ? value : [])),
  );
  return traversalsIn(settings).some(({ root }) => root === "local");
}
