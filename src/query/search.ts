import { blockOf, formatModules, parseAddress } from "../model/address.ts";
import { compareText, lazy, remember, unique } from "../model/collections.ts";
import type { Instance, Stack } from "../model/review.ts";
import { entriesOf, isMarker, type Shown } from "../model/shown.ts";
import { actionRank, shownAction } from "./actions.ts";

/** An empty list lets everything through. */
export interface Filters {
  /** Every word must occur in the address or in a value, in any case. */
  text: string;
  actions: string[];
  /** Module calls without keys, each with the modules inside it. "" is the root module alone. */
  modules: string[];
  providers: string[];
}

export type Facets = Omit<Filters, "text">;

const MODULE_KEY = /\[(?:\d+|"(?:[^"\\]|\\.)*")\](?=\.)/g;

const moduleCalls = new WeakMap<Instance, string>();
const valueTexts = new WeakMap<Instance, string>();

export function moduleCallOf(instance: Instance): string {
  if (!instance.address.startsWith("module.")) return "";
  return remember(moduleCalls, instance, () => formatModules(parseAddress(blockOf(instance.address))?.modules ?? []));
}

/** Attribute names are left out, since every instance of a type has them. The keys of a map, such as tags, count. */
function collectWords(value: Shown | undefined, words: Set<string>, depth = 0): void {
  if (value === undefined || value === null) return;
  if (typeof value !== "object") words.add(String(value));
  else if (Array.isArray(value)) for (const item of value) collectWords(item, words, depth + 1);
  else if (isMarker(value)) {
    if (value.$ === "number") words.add(value.text);
    if (value.$ === "unknown") collectWords(value.workedOut, words, depth);
  } else {
    for (const [key, item] of entriesOf(value)) {
      if (depth === 1) words.add(key);
      collectWords(item, words, depth + 1);
    }
  }
}

/** What a search looks through, besides the address. */
export function valueTextOf(instance: Instance): string {
  return remember(valueTexts, instance, () => {
    const words = new Set([instance.movedFrom ?? ""]);
    collectWords(instance.detail.before, words);
    collectWords(instance.detail.after, words);
    return [...words].join("\n").toLowerCase();
  });
}

function hasWords(instance: Instance, words: string[]): boolean {
  const address = instance.address.toLowerCase();
  // The app shows a block without the keys of its modules, or without its own.
  const shortened = lazy(() => [blockOf(address), address.replace(MODULE_KEY, "")].join("\n"));
  const isInAddress = (word: string): boolean =>
    address.includes(word) || (word.includes(".") && address.includes("].") && shortened().includes(word));
  return words.every((word) => isInAddress(word) || valueTextOf(instance).includes(word));
}

/** The words to look for. What the app adds to a name, as in `zones › aws_subnet.private ×2`, is none. */
export function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .replace(/\[\*\]/g, "")
    .split(/[\s›]+/)
    .filter((word) => word && !/^×[\d,]+$/.test(word));
}

function hasAction(instance: Instance, action: string): boolean {
  if (action === "move") return instance.movedFrom !== undefined;
  return action === "import" ? instance.imported === true : shownAction(instance) === action;
}

function inModule(instance: Instance, module: string): boolean {
  const call = moduleCallOf(instance);
  return call === module || call.startsWith(`${module}.`);
}

export function matching(stack: Stack, { text, actions, modules, providers }: Filters): number[] {
  const words = wordsOf(text);
  const passes = (instance: Instance): boolean =>
    (actions.length === 0 || actions.some((action) => hasAction(instance, action))) &&
    (modules.length === 0 || modules.some((module) => inModule(instance, module))) &&
    (providers.length === 0 || providers.includes(instance.detail.provider)) &&
    hasWords(instance, words);
  return stack.instances.flatMap((instance, index) => (passes(instance) ? [index] : []));
}

/** How many instances the filter for each action lets through. An import or a move also counts beside another action. */
export function actionCounts({ instances }: Pick<Stack, "instances">): { action: string; count: number }[] {
  return unique([...instances.map(shownAction), "import", "move"])
    .sort((a, b) => actionRank(a) - actionRank(b))
    .map((action) => ({ action, count: instances.filter((instance) => hasAction(instance, action)).length }))
    .filter(({ count }) => count > 0);
}

/** What the stack offers to filter by. */
export function facetsOf({ instances }: Stack): Facets {
  return {
    actions: actionCounts({ instances }).map(({ action }) => action),
    modules: unique(instances.map(moduleCallOf)).sort(compareText),
    providers: unique(instances.map((instance) => instance.detail.provider)).sort(compareText),
  };
}
