// Finds, for one plan, the source and the earlier configuration among all that was given.

import { lazy, remember } from "../../model/collections.ts";
import type { StackInputs, Use } from "../../model/input-set.ts";
import type { Plan } from "../../model/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Earlier, SourceFolder } from "../../model/sources.ts";
import { sourceFolderOf } from "../../read/source/index.ts";
import { joinPath, relativePath, splitPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";
import { earlierOf, earlierPlan } from "../earlier.ts";
import type { Companions } from "../input.ts";
import { stackFolder } from "../search.ts";
import { sourceFilesOf } from "../stale.ts";
import type { Base } from "./checkout.ts";
import type { Fit } from "./fit.ts";
import type { FoundPlan, Held, OpenItem, Sorted } from "./sorting.ts";
import { ownSource, type Tree } from "./trees.ts";
import { versionsFor } from "./versions.ts";

type EarlierUse = { earlier?: Earlier; use?: StackInputs["earlier"] };

const ONLY_OTHER_FILES =
  "The earlier .tf files are the same as the plan's, so the edits are in .tfvars, templates or other files, which a saved plan does not hold. Add the root module's folder as it is now.";

export const useOf = ({ file, item }: Held): Use => ({ item: item.id, label: file.name });

function useOfFit({ tree, root }: Pick<Fit, "tree" | "root">): Use {
  const label =
    root === "." && !tree.archive
      ? tree.files
          .map(({ name }) => name)
          .filter((name) => !name.includes("/"))
          .join(", ")
      : `${joinPath(tree.archive ?? "", root)}/`;
  return { item: tree.items[0] ?? "", label };
}

/** Whether some of these files hold variables, or are named in the source. */
function isReadBy({ files }: Tree, plan: Plan, source: Fit | undefined): boolean {
  const texts = [
    ...sourceFilesOf(plan).map(({ file }) => file.text),
    ...ownSource(source?.tree.files ?? []).map(({ bytes }) => decodeText(bytes)),
  ];
  return files.some(
    ({ name }) => /\.tfvars(\.json)?$/.test(name) || texts.some((text) => text.includes(splitPath(name).name)),
  );
}

export class Shelf {
  /** By item: why it could not be used. */
  readonly refusals = new Map<string, Refusal>();
  /** The items that some plan has taken something from. */
  readonly used = new Set<string>();
  private readonly homes = lazy(() => new Set(this.sorted.plans.map((one) => this.homeOf(one))));
  private readonly bases = new Map<OpenItem, Promise<Base>>();
  private readonly sorted: Sorted;
  private readonly items: OpenItem[];

  constructor(sorted: Sorted, items: OpenItem[]) {
    this.sorted = sorted;
    this.items = items;
  }

  homeOf({ item, isLoose }: FoundPlan): Tree | undefined {
    return isLoose ? undefined : this.sorted.trees.find(({ items }) => items.includes(item.id));
  }

  companionsOf(plan: Plan, found: FoundPlan, isAlone: boolean): Companions {
    const { trees } = this.sorted;
    // An artifact or a folder of plans has no source of its own, and need not have come with it.
    const home = [this.homeOf(found)].find((tree) => tree && ownSource(tree.files).length > 0);
    const folder = home
      ? splitPath(found.file.name).folder
      : stackFolder(found.file.name) || found.file.name.replace(/\..*/, "");
    const { source, earlier } =
      plan.input === "state" && !isAlone
        ? ({} as ReturnType<typeof versionsFor>)
        : versionsFor(plan, trees, { home, folder, isAlone, homes: this.homes() });
    const extras = trees.find(
      (tree) => !tree.archive && tree.role !== "earlier" && tree.hint === 0 && ownSource(tree.files).length === 0,
    );
    // Loose .tfvars and templates complete a saved plan's own source, or that of a folder.
    const loose =
      extras &&
      extras !== this.homeOf(found) &&
      (source || plan.input === "saved-plan") &&
      isReadBy(extras, plan, source)
        ? extras
        : undefined;
    const sources = this.folderOf(source, loose);
    for (const id of [...(source?.tree.items ?? []), ...(loose?.items ?? [])]) this.used.add(id);
    const uses: Companions["uses"] = {
      source: source ? useOfFit(source) : loose && useOfFit({ tree: loose, root: "." }),
    };
    return {
      sources,
      uses,
      root: source?.root,
      earlier: async () => {
        if (plan.input === "state") return undefined;
        const chosen = await this.earlierFor(plan, { source, earlier }, sources, isAlone);
        if (chosen.use) this.used.add(chosen.use.item);
        uses.earlier = chosen.use;
        return chosen.earlier;
      },
    };
  }

  private folderOf(source: Fit | undefined, loose: Tree | undefined): SourceFolder | undefined {
    const root = source?.root ?? ".";
    const added = loose?.files.map(({ name, bytes }) => ({ name: joinPath(root, name), bytes })) ?? [];
    const files = added.length > 0 ? [...(source?.tree.files ?? []), ...added] : source?.tree.files;
    return files && sourceFolderOf(files, root);
  }

  /** What the user named as earlier comes first, then a diff, a folder, a saved plan, and the history of a checkout. */
  private async earlierFor(
    plan: Plan,
    { source, earlier }: ReturnType<typeof versionsFor>,
    sources: SourceFolder | undefined,
    isAlone: boolean,
  ): Promise<EarlierUse> {
    const { diffs, earlierPlans } = this.sorted;
    const checkout = this.items.find(({ id, git }) => git && source?.tree.items[0] === id);
    const ways: [item: OpenItem | undefined, () => Promise<EarlierUse>][] = [
      ...diffs.map((held): (typeof ways)[number] => [
        held.item,
        () => this.fromDiff(plan, held, sources, source?.root, isAlone),
      ]),
      [
        this.items.find(({ id }) => id === earlier?.tree.items[0]),
        async () => (earlier ? this.fromFolder(plan, earlier, sources) : {}),
      ],
      ...earlierPlans.map((held): (typeof ways)[number] => [
        held.item,
        async () => ({ earlier: await earlierOf(plan, await earlierPlan(held.file)), use: useOf(held) }),
      ]),
      [checkout, async () => (checkout && source ? this.fromCheckout(plan, checkout, source) : {})],
    ];
    for (const [item, way] of ways.sort(([a], [b]) => Number(b?.role === "earlier") - Number(a?.role === "earlier"))) {
      try {
        const found = await way();
        if (found.use) return found;
      } catch (error) {
        if (!(error instanceof Refusal) || !item) throw error;
        this.refusals.set(item.id, error);
      }
    }
    return {};
  }

  private async fromDiff(
    plan: Plan,
    held: Held,
    sources: SourceFolder | undefined,
    path: string | undefined,
    isAlone: boolean,
  ): Promise<EarlierUse> {
    const { earlierByDiff, touchesNothing } = await import("./diff.ts");
    const earlier = await earlierByDiff(plan, held.file, { sources, path });
    if (!earlier && isAlone) throw touchesNothing(held.file);
    return { earlier, use: earlier ? useOf(held) : undefined };
  }

  private async fromFolder(plan: Plan, fit: Fit, sources: SourceFolder | undefined): Promise<EarlierUse> {
    for (const id of fit.tree.items) this.used.add(id);
    if (!sources && fit.isExact()) plan.problems.push({ kind: "source-missing", message: ONLY_OTHER_FILES });
    return { earlier: await earlierOf(plan, sourceFolderOf(fit.tree.files, fit.root)), use: useOfFit(fit) };
  }

  private async fromCheckout(plan: Plan, item: OpenItem, source: Fit): Promise<EarlierUse> {
    const { baseOfCheckout } = await import("./checkout.ts");
    const { branch, branches, files, untracked } = await remember(this.bases, item, () =>
      baseOfCheckout(item.name, item.git ?? [], item.files, item.baseBranch),
    );
    const use = { item: item.id, label: `${item.name}/.git`, branch, branches };
    if (!files) return { use };
    if (source.isExact() === false) return { earlier: "stale-source", use };
    const earlier = await earlierOf(plan, sourceFolderOf(files, source.root));
    const planned = new Set(sourceFilesOf(plan).map(({ file }) => file.path));
    const assumedFiles = new Set(
      Array.from(untracked, (path) => relativePath(source.root, path)).filter((path) => planned.has(path)),
    );
    return { earlier: typeof earlier === "string" ? earlier : { ...earlier, assumedFiles }, use };
  }
}
