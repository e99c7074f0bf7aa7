// From a set's items to the inputs that are read, each of which knows where to find what goes with it.

import type { InputFile } from "../../model/plan.ts";
import type { Refusal } from "../../model/refusal.ts";
import { configurationAlone } from "../../read/other-inputs.ts";
import { noPlanFound } from "../../read/refusals.ts";
import { sourceFolderOf } from "../../read/source/index.ts";
import type { Input } from "../input.ts";
import { Shelf } from "./companions.ts";
import { type FoundPlan, type Sorted, sortArchive } from "./sorting.ts";
import { ownSource } from "./trees.ts";

export const nothingToRead = ({ trees }: Sorted): Refusal =>
  trees.some(({ files }) => ownSource(files).length > 0) ? configurationAlone() : noPlanFound();

/** A lone plan takes the name of its archive. Beside other inputs, the name of each plan in an archive starts with it. */
function nameOf(
  { archive, item, stackName, file }: FoundPlan,
  all: FoundPlan[],
  hasSiblings: boolean,
): string | undefined {
  if (!archive) return all.length > 1 ? stackName : undefined;
  if (all.filter((other) => other.item === item).length === 1) return archive;
  const own = stackName ?? file.name;
  return hasSiblings || all.some((other) => other.item !== item) ? `${archive}/${own}` : own;
}

export function inputOf(found: FoundPlan, all: FoundPlan[], shelf: Shelf, hasSiblings = false): Input {
  const { file, suspected, twinPlans } = found;
  const home = shelf.homeOf(found);
  return {
    file,
    suspected,
    twinPlans,
    stackName: nameOf(found, all, hasSiblings),
    folderAt: home && ((folder) => sourceFolderOf(home.files, folder)),
    companionsOf: (plan, isOnlyPlan) => shelf.companionsOf(plan, found, isOnlyPlan && all.length === 1),
  };
}

/** The same for the files of an archive. */
export async function contentsOf(
  name: string,
  files: InputFile[],
  hasSiblings: boolean,
): Promise<{ inputs: Input[]; sorted: Sorted }> {
  const item = { id: name, name, files, drop: 0 };
  const sorted = await sortArchive(item);
  if (sorted.plans.length === 0) throw nothingToRead(sorted);
  const shelf = new Shelf(sorted, [item]);
  return { sorted, inputs: sorted.plans.map((one) => inputOf(one, sorted.plans, shelf, hasSiblings)) };
}
