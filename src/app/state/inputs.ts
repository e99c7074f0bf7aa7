// Every change to the inputs makes a new set, from which the review is worked out afresh.

import { create } from "zustand";
import { type InputSet, type Item, isFolder, itemsOf, type Role } from "../../model/input-set.ts";
import type { PickedFile } from "../worker/protocol.ts";
import { useChoices } from "./choices.ts";
import { open, useSession } from "./session.ts";

type Picked = Item<PickedFile>;

/** The panel stays open while the review behind it is replaced. */
export const useInputsPanel = create<{ isOpen: boolean }>(() => ({ isOpen: false }));
export const showInputs = (isOpen: boolean): void => useInputsPanel.setState({ isOpen });

let drops = 0;

let lastOpened: { set: InputSet<PickedFile>; added: string[]; client: unknown } | undefined;

/** A change that is made while another is still being read builds on that one. */
function beingRead(): typeof lastOpened {
  const { reading } = useSession.getState();
  return reading && reading.client === lastOpened?.client ? lastOpened : undefined;
}

function openSet(set: InputSet<PickedFile>, newIds: string[] = []): void {
  const added = [...(beingRead()?.added ?? []), ...newIds];
  void open({ set, added });
  lastOpened = { set, added, client: useSession.getState().reading?.client };
}

/** A drop on the start page starts a new review. */
function currentSet(): InputSet<PickedFile> {
  const unfinished = beingRead();
  if (unfinished) return unfinished.set;
  const { session, waiting = [] } = useSession.getState();
  const set = useChoices.getState().isAtStart ? undefined : session?.summary.inputs?.set;
  return { names: {}, ...set, items: [...(set?.items ?? []), ...waiting] };
}

/** A folder has only one `main.tf`, but any number of plans may be called `plan.tfplan`. */
function isNewCopy(old: Picked, item: Picked): boolean {
  const isOfFolder = !isFolder(old) && /\.(tf|tofu|tfvars|hcl|tftpl|tpl|ya?ml)$|\.(tf|tfvars)\.json$/.test(old.name);
  return isOfFolder && old.name === item.name && (old.role === "earlier") === (item.role === "earlier");
}

/** A checkout holds the earlier configuration in its history, and its files are most often the source. */
const isCheckout = ({ name, files }: Picked): boolean => files.some((file) => file.name === `${name}/.git/HEAD`);

export function addInputs(files: PickedFile[], { role, replacing }: { role?: Role; replacing?: string } = {}): void {
  if (files.length === 0) return;
  const set = currentSet();
  const added = itemsOf(files, ++drops).map((item) => ({
    ...item,
    role: role === "earlier" && isCheckout(item) ? undefined : role,
  }));
  const kept = set.items.filter((old) => old.id !== replacing && !added.some((item) => isNewCopy(old, item)));
  openSet(
    { ...set, items: [...kept, ...added] },
    added.map(({ id }) => id),
  );
}

function change(next: (set: InputSet<PickedFile>) => Partial<InputSet<PickedFile>>): void {
  const set = currentSet();
  openSet({ ...set, ...next(set) });
}

export function removeInput(id: string): void {
  change(({ items }) => ({ items: items.filter((item) => item.id !== id) }));
}

export function changeInput(id: string, fields: Pick<Picked, "role" | "baseBranch">): void {
  change(({ items }) => ({ items: items.map((item) => (item.id === id ? { ...item, ...fields } : item)) }));
}

/** An empty name gives the stack its own name back. */
export function renameStack(key: string, name: string): void {
  change(({ names: { [key]: _, ...others } }) => ({ names: name ? { ...others, [key]: name } : others }));
}
