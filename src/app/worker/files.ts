// Reads the files of a set of inputs, and decides what a drop does to that set.

import { type InputSet, type Item, isFolder } from "../../model/input-set.ts";
import { LIMITS } from "../../model/limits.ts";
import type { InputFile } from "../../model/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { type OpenedSet, type OpenOptions, openSet } from "../../open/index.ts";
import { CONFIGURATION, type OpenItem, sortItems } from "../../open/set/sorting.ts";
import { fileTooLarge, HEAD_BYTES, isApplyLog, isDiff, kindOf } from "../../read/kinds.ts";
import type { PickedFile, ReadBlob } from "./protocol.ts";

const headOf = async (blob: Blob, read: ReadBlob): Promise<Uint8Array> =>
  new Uint8Array(await read(blob.slice(0, HEAD_BYTES)));

async function load({ name, blob }: PickedFile, read: ReadBlob): Promise<InputFile[]> {
  if (blob.size <= LIMITS.fileBytes) return [{ name, bytes: new Uint8Array(await read(blob)) }];
  const head = await headOf(blob, read);
  // A folder may hold an image or an archive that is past the limit, and has nothing to do with the plan.
  if (name.includes("/") && !/plan|state/.test(kindOf(head) ?? "")) return [];
  throw fileTooLarge(head, name);
}

async function loadItem(item: Item<PickedFile>, read: ReadBlob): Promise<OpenItem> {
  const isOfGit = ({ name }: PickedFile): boolean => name.includes("/.git/");
  const git = item.files
    .filter(({ name }) => name.startsWith(`${item.name}/.git/`))
    .map(({ name, blob }) => ({ name, read: async () => new Uint8Array(await read(blob)) }));
  const files = await Promise.all(item.files.filter((file) => !isOfGit(file)).map((file) => load(file, read)));
  return { ...item, files: files.flat(), git: git.length > 0 ? git : undefined };
}

const kindsIn = (item: OpenItem): string[] =>
  isFolder(item) ? [] : item.files.map(({ bytes }) => kindOf(bytes) ?? "");
const isShared = (item: OpenItem): boolean => kindsIn(item).some((kind) => /review|link|page/.test(kind));

/** Of use with a plan that may be added next. */
const mayWait = (item: OpenItem): boolean =>
  isFolder(item) ||
  kindsIn(item).some((kind) => /zip|tar/.test(kind)) ||
  item.files.some(
    (file) =>
      CONFIGURATION.test(file.name) || isDiff(file) || (!/plan/.test(kindOf(file.bytes) ?? "") && isApplyLog(file)),
  );

/** What was added is of no use yet. It stays at hand, since its plan may come next. */
export class NotYet extends Refusal {}

// An error that is made while a script loads has V8 parse that whole script again, for its stack.
const fitsNoPlan = (): NotYet =>
  new NotYet(
    "This is Terraform configuration that fits none of the open plans.",
    "It is kept in case you add its plan next. To use it anyway, add it under Inputs.",
    ["terraform plan -out=plan.tfplan"],
  );

/** Why none of the added items could be used. */
async function refusalOf(added: OpenItem[], { unused }: OpenedSet): Promise<unknown> {
  const own = unused.filter(({ item }) => added.some(({ id }) => id === item));
  if (added.length === 0 || own.length < added.length || own.some(({ why }) => why.endsWith("-plan"))) return undefined;
  const refusal = own.find((one) => one.refusal)?.refusal;
  if (refusal) return refusal;
  if (added.some(({ files }) => files.some(({ name }) => CONFIGURATION.test(name)))) return fitsNoPlan();
  return openSet({ items: added, names: {} }).then(
    () => undefined,
    (error) => error,
  );
}

/** Opens a set, of which `addedIds` have just come. It also gives the set that stands afterwards. */
export async function openPickedSet(
  set: InputSet<PickedFile>,
  addedIds: string[],
  read: ReadBlob,
  options: OpenOptions,
): Promise<{ opened: OpenedSet; set: InputSet<PickedFile> }> {
  const loadAll = (isAdded: boolean): Promise<OpenItem[]> =>
    Promise.all(set.items.filter(({ id }) => addedIds.includes(id) === isAdded).map((item) => loadItem(item, read)));
  const added = await loadAll(true);
  // A review that someone sent is not mixed with plans: either takes the other's place. Only a log adds to a review.
  const addsPlan = added.some((item) => !item.files.every(isApplyLog));
  const others = added.some(isShared) ? [] : (await loadAll(false)).filter((item) => !(addsPlan && isShared(item)));
  const items = [...others, ...added];
  const opened = await openSet({ ...set, items }, options).catch(async (error) => {
    const holdsPlan = (await sortItems(added)).plans.some(({ isLoose }) => !isLoose);
    const waits = error instanceof Refusal && added.length > 0 && added.every(mayWait) && !holdsPlan;
    throw waits ? new NotYet(error.message, error.advice, error.commands) : error;
  });
  const refusal = await refusalOf(added, opened);
  if (refusal) throw refusal;
  // Of the plans that came before the previous one, only the ticks and notes are still needed.
  const gone = opened.unused.flatMap(({ item, why }) => (why === "older-plan" && !addedIds.includes(item) ? item : []));
  return {
    opened,
    set: { ...set, items: set.items.filter(({ id }) => items.some((item) => item.id === id) && !gone.includes(id)) },
  };
}
