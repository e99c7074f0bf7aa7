// How well a folder fits a plan, and whether it holds the plan's new values or its old ones.

import { parseAddress } from "../../model/address.ts";
import { lazy, reachable, remember } from "../../model/collections.ts";
import type { InputFile, Plan } from "../../model/plan.ts";
import { childOf, eachLeaf, isFields, scalarText, Unknown, type Value } from "../../model/value.ts";
import { sourceTextOf } from "../../read/source/module.ts";
import { isSourceFile, joinPath, splitPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";
import { sourceFilesOf } from "../stale.ts";
import { rootsIn, type Tree } from "./trees.ts";

/** One folder with source, measured against one plan. */
export interface Fit {
  tree: Tree;
  root: string;
  /** The share of root-level blocks that the smaller of the two has in common with the other. */
  overlap: number;
  /** Whether it holds the very source of a saved plan. Undefined for other plans. */
  isExact(): boolean | undefined;
  /** How often it spells what the plan brings, less how often it spells what the plan takes away. */
  newness(): number;
  /** How many words of the plan's values it has, on one side. */
  shares(side: "before" | "after"): number;
}

const SAMPLED = 500;
const MAX_BYTES = 300_000;
const WORD = /[\p{L}\d_]+(?:[.-][\p{L}\d_]+)*/gu;
const BLOCK = /^[ \t]*(?:resource[ \t]+"?([\w-]+)"?|module)[ \t]+"?([\w-]+)/gm;
const LOCAL_CALL = /\bsource"?\s*[=:]\s*"(\.\.?\/[^"\n]*)"/g;
/** What a run left behind holds both sides. */
const OF_A_RUN = /(^|[/_.-])(tf)?plan[^/]*$|\.(tfstate|backup|log|zip|md)$|(^|\/)(apply|\.terraform\/)/;

export function wordsOf(...values: (Value | undefined)[]): Set<string> {
  const words = new Set<string>();
  const add = (text = ""): void => {
    for (const word of text.slice(0, MAX_BYTES).match(WORD) ?? []) words.add(word);
  };
  for (const value of values)
    eachLeaf(value, (leaf, path) => add(`${scalarText(leaf) ?? ""} ${path.length > 1 ? path.at(-1) : ""}`));
  return words;
}

/** The old values of the attributes whose new ones are known. */
function knownAfter(before: Value, after: Value): Value {
  return isFields(before)
    ? Object.fromEntries(Object.entries(before).filter(([name]) => !(childOf(after, name) instanceof Unknown)))
    : before;
}

export function vocabularyOf(plan: Plan): Record<"before" | "after" | "brought" | "taken", Set<string>> {
  const all = {
    before: new Set<string>(),
    after: wordsOf(...plan.variables.values()),
    brought: wordsOf(...plan.variables.values()),
    taken: new Set<string>(),
  };
  const managed = plan.instances.filter(({ mode }) => mode === "managed");
  const changed = managed.filter(({ action, movedFrom }) => action !== "no-op" || movedFrom);
  for (const one of new Set([...changed.slice(0, SAMPLED), ...managed.slice(0, SAMPLED / 5)])) {
    const own = (value: Value, address: string): Set<string> =>
      wordsOf(value, value === null ? "" : address.replaceAll(".", " "));
    const [before, after] = [own(one.before, one.movedFrom ?? one.address), own(one.after, one.address)];
    // What turns unknown is not taken away.
    const settled = own(knownAfter(one.before, one.after), one.movedFrom ?? one.address);
    for (const word of before) all[after.has(word) || !settled.has(word) ? "before" : "taken"].add(word);
    for (const word of after) all[before.has(word) ? "after" : "brought"].add(word);
  }
  return { ...all, before: new Set([...all.before, ...all.taken]), after: new Set([...all.after, ...all.brought]) };
}

function blocksOf({ instances, configuration }: Plan): Set<string> {
  const tops = instances.flatMap(({ module, mode, type, name }) =>
    module ? module.replace(/^(module\.[\w-]+).*/s, "$1") : mode === "managed" ? `${type}.${name}` : [],
  );
  const moved = instances.flatMap(({ movedFrom }) => parseAddress(movedFrom ?? "")?.resource ?? []);
  const calls = Array.from(configuration.calls.keys(), (name) => `module.${name}`);
  return new Set([...tops, ...moved.map(({ type, name }) => `${type}.${name}`), ...calls]);
}

interface Root {
  blocks: Set<string>;
  /** Of its own files and those of the local modules that it calls. */
  words(): Map<string, number>;
}

function indexOf(tree: Tree): { roots: Map<string, Root>; byPath: Map<string, InputFile> } {
  const byPath = new Map(tree.files.map((file) => [joinPath(file.name), file]));
  const texts = new Map(
    Array.from(rootsIn(tree), ([root, files]) => [root, files.map(({ bytes }) => decodeText(bytes)).join("\n")]),
  );
  const called = (root: string): string[] =>
    Array.from(texts.get(root)?.matchAll(LOCAL_CALL) ?? [], ([, to = ""]) => joinPath(root, to));
  const wordsUnder = (root: string): Map<string, number> => {
    const folders = [...reachable([root], called).keys()];
    const counts = new Map<string, number>();
    for (const [path, { bytes }] of byPath) {
      const isIn = folders.some(
        (folder) =>
          splitPath(path).folder === folder ||
          (!isSourceFile(path) && (folder === "." || path.startsWith(`${folder}/`))),
      );
      if (!isIn || bytes.length > MAX_BYTES || (!isSourceFile(path) && OF_A_RUN.test(path))) continue;
      for (const word of decodeText(bytes).match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    return counts;
  };
  const rootOf = (root: string, text: string): Root => ({
    blocks: new Set(Array.from(text.matchAll(BLOCK), ([, type = "module", name]) => `${type}.${name}`)),
    words: lazy(() => wordsUnder(root)),
  });
  return { byPath, roots: new Map(Array.from(texts, ([root, text]) => [root, rootOf(root, text)])) };
}

const indexes = new WeakMap<Tree, ReturnType<typeof indexOf>>();

/** Gives the fits of a tree's folders to the plan. */
export function fitter(plan: Plan): (tree: Tree) => Fit[] {
  const [blocks, vocabulary, planned] = [
    lazy(() => blocksOf(plan)),
    lazy(() => vocabularyOf(plan)),
    lazy(() => sourceFilesOf(plan)),
  ];
  return (tree) => {
    const { roots, byPath } = remember(indexes, tree, () => indexOf(tree));
    return Array.from(roots, ([root, own]): Fit => {
      const common = [...own.blocks].filter((block) => blocks().has(block)).length;
      const total = (words: Set<string>, most: number): number =>
        [...words].reduce((sum, word) => sum + Math.min(most, own.words().get(word) ?? 0), 0);
      const isSame = ({ file, mayBeGenerated }: ReturnType<typeof planned>[number]): boolean => {
        const bytes = byPath.get(joinPath(root, file.path))?.bytes;
        return bytes ? sourceTextOf(bytes) === file.text : mayBeGenerated || file.path.includes("/");
      };
      const names = new Set(planned().map(({ file }) => joinPath(root, file.path)));
      const isExtra = ({ name, bytes }: InputFile): boolean =>
        !names.has(joinPath(name)) && decodeText(bytes).search(BLOCK) >= 0;
      return {
        tree,
        root,
        overlap: common / Math.max(1, Math.min(own.blocks.size, blocks().size)),
        isExact: lazy(() =>
          plan.input === "saved-plan" ? planned().every(isSame) && !rootsIn(tree).get(root)?.some(isExtra) : undefined,
        ),
        newness: lazy(
          () =>
            total(vocabulary().brought, Number.POSITIVE_INFINITY) - total(vocabulary().taken, Number.POSITIVE_INFINITY),
        ),
        shares: (side) => total(vocabulary()[side], 1),
      };
    });
  };
}
