// Sorts a set's items into plans and what may go with them. No plan is looked at yet, so order plays no part.

import { type InputSet, type Item, isFolder } from "../../model/input-set.ts";
import type { InputFile } from "../../model/plan.ts";
import { filesInArchive, isArchive } from "../../read/archive.ts";
import { ungzip } from "../../read/gzip.ts";
import { headOf, isApplyLog, isDiff, kindOf } from "../../read/kinds.ts";
import { joinPath } from "../../read/source/paths.ts";
import { accountFor, type Found, type PassedOver } from "../account.ts";
import { isSkipped } from "../search.ts";
import { isSettingsFile } from "../settings/index.ts";
import { verdictOn } from "../survey.ts";
import type { GitFile } from "./checkout.ts";
import { EARLIER_PART, hintIn, joinTrees, ownSource, type Tree } from "./trees.ts";

export type OpenItem = Item<InputFile> & { git?: GitFile[] };
export type OpenSet = Omit<InputSet<InputFile>, "items"> & { items: OpenItem[] };

/** A file, and the item that it came in. */
export interface Held {
  file: InputFile;
  item: OpenItem;
}

export interface FoundPlan extends Held, Omit<Found, "stackName"> {
  stackName?: string;
  /** It is an item by itself. */
  isLoose: boolean;
  /** The name of the archive that it came in. */
  archive?: string;
}

export interface Sorted {
  plans: FoundPlan[];
  passedOver: PassedOver;
  trees: Tree[];
  logs: Held[];
  diffs: Held[];
  earlierPlans: Held[];
  settings: (Held & { isEarlier: boolean })[];
}

const NAMED_AS_EARLIER = /^(?:[^/]+\/)?(?:before|earlier)\.tfplan$/;
export const CONFIGURATION = /\.(tf|tofu|tfvars)(\.json)?$|\.(hcl|tftpl|tpl|tmpl|ya?ml)$/;

/** An archive that cannot be unpacked is opened as a plan, which says what is wrong with it. */
async function unpacked(file: InputFile): Promise<InputFile[] | undefined> {
  try {
    const mayBeOne = /^(zip|tar|saved-plan)$/.test(kindOf(headOf(file)) ?? "");
    const bytes = mayBeOne ? ungzip(file.bytes) : undefined;
    return bytes && isArchive(bytes) ? await filesInArchive(bytes) : undefined;
  } catch {
    return undefined;
  }
}

async function sortFolder(item: OpenItem, given: InputFile[], sorted: Sorted, archive?: string): Promise<Tree[]> {
  const files = given.map(({ name, bytes }) => ({ name: joinPath(name), bytes }));
  const hasEarlier = !item.role && ownSource(files).some(({ name }) => EARLIER_PART.test(name));
  const earlier = files.filter(({ name }) => hasEarlier && EARLIER_PART.test(name));
  const rest = files.filter(({ name }) => !(hasEarlier && EARLIER_PART.test(name)));
  const own = rest.filter(({ name }) => !isSkipped(name));
  for (const file of files.filter((one) => isSettingsFile(one) && !isSkipped(one.name)))
    sorted.settings.push({ file, item, isEarlier: item.role === "earlier" || earlier.includes(file) });
  const earlierPlans = own.filter(({ name }) => NAMED_AS_EARLIER.test(name) && own.length > 1);
  sorted.earlierPlans.push(...earlierPlans.map((file) => ({ file, item })));
  if (item.role !== "earlier" && item.role !== "source") {
    const { found, passedOver, logs } = await accountFor(own.filter((file) => !earlierPlans.includes(file)));
    // All that an archive holds is opened whatever it seems to be.
    const [only] = archive && found.length + ownSource(own).length === 0 && files.length === 1 ? own : [];
    sorted.plans.push(...(only ? [{ file: only }] : found).map((one) => ({ ...one, item, archive, isLoose: false })));
    sorted.passedOver.push(...passedOver);
    sorted.logs.push(...logs.map((file) => ({ file, item })));
  }
  const tree = { items: [item.id], role: item.role, archive };
  return [
    { ...tree, files: rest, hint: hintIn(item.name) },
    { ...tree, files: earlier, hint: -1 },
  ].filter((one) => one.files.length > 0);
}

/** What a file is that was picked by itself. */
function roleOf(file: InputFile, { role }: OpenItem): "plan" | "diff" | "earlier" | "log" | "settings" | "other" {
  const kind = kindOf(headOf(file));
  if (isSettingsFile(file)) return "settings";
  if (kind !== "saved-plan" && isDiff(file)) return "diff";
  if (kind === "saved-plan" && (role === "earlier" || (!role && NAMED_AS_EARLIER.test(file.name)))) return "earlier";
  if (role === "source" || CONFIGURATION.test(file.name)) return "other";
  if (kind === "apply-log" && verdictOn(file) === "apply-log") return "log";
  return kind || role === "plan" || /^(plan|suspect)$/.test(verdictOn(file))
    ? "plan"
    : isApplyLog(file)
      ? "log"
      : "other";
}

const nothing = (): Sorted => ({
  plans: [],
  passedOver: [],
  trees: [],
  logs: [],
  diffs: [],
  earlierPlans: [],
  settings: [],
});

export async function sortArchive(item: OpenItem): Promise<Sorted> {
  const sorted = nothing();
  return { ...sorted, trees: await sortFolder(item, item.files, sorted, item.name) };
}

export async function sortItems(items: OpenItem[]): Promise<Sorted> {
  const sorted = nothing();
  const [folders, others]: [Tree[], Held[]] = [[], []];
  for (const item of items) {
    const [file] = item.files;
    if (!file) continue;
    // A path alone does not make a folder of one plan.
    const isLoose = !isFolder(item) || (item.files.length === 1 && !CONFIGURATION.test(file.name));
    const inner = isLoose ? await unpacked(file) : item.files;
    if (inner) {
      folders.push(...(await sortFolder(item, inner, sorted, isLoose ? file.name : undefined)));
      continue;
    }
    const role = items.length === 1 && !CONFIGURATION.test(file.name) ? "plan" : roleOf(file, item);
    if (role === "plan") sorted.plans.push({ file, item, isLoose });
    else if (role === "settings") sorted.settings.push({ file, item, isEarlier: item.role === "earlier" });
    else
      ({ diff: sorted.diffs, earlier: sorted.earlierPlans, log: sorted.logs, other: others })[role].push({
        file,
        item,
      });
  }
  const looseTree = (held: Held[]): Tree => ({
    items: held.map(({ item }) => item.id),
    files: held.map(({ file }) => file),
    hint: 0,
  });
  const [earlier, current] = [
    others.filter(({ item }) => item.role === "earlier"),
    others.filter(({ item }) => item.role !== "earlier"),
  ];
  const role = current.some(({ item }) => item.role === "source") ? "source" : undefined;
  sorted.trees = joinTrees({ ...looseTree(current), role }, folders);
  if (earlier.length > 0) sorted.trees.push({ ...looseTree(earlier), role: "earlier" });
  // With no source for it to belong to, a file that was picked was meant as a plan.
  if (!sorted.trees.some(({ files }) => files.some(({ name }) => CONFIGURATION.test(name))))
    sorted.plans.push(...current.filter(({ item }) => !item.role).map((held) => ({ ...held, isLoose: true })));
  // A saved plan is no earlier configuration without a plan to go with.
  if (sorted.plans.length === 0)
    sorted.plans = sorted.earlierPlans.splice(0).map((held) => ({ ...held, isLoose: true }));
  return sorted;
}
