import { formatMegabytes, LIMITS } from "../../model/limits.ts";
import type { InputFile } from "../../model/plan.ts";
import { HEAD_BYTES, planKind } from "../../open/sniff.ts";
import { pastLimit } from "../../read/refusals.ts";
import { isSourceFile } from "../../read/source/index.ts";
import type { PickedFile } from "./protocol.ts";

export interface LoadedFile extends InputFile, PickedFile {}

async function load({ name, blob }: PickedFile): Promise<LoadedFile> {
  if (blob.size > LIMITS.fileBytes) throw pastLimit(`${name} is larger than ${formatMegabytes(LIMITS.fileBytes)}`);
  return { name, blob, bytes: new Uint8Array(await blob.arrayBuffer()) };
}

/** A folder may hold an image or an archive that is past the limit, and has nothing to do with the plan. */
async function isLargeBystander({ name, blob }: PickedFile): Promise<boolean> {
  if (blob.size <= LIMITS.fileBytes || !name.includes("/")) return false;
  return planKind(new Uint8Array(await blob.slice(0, HEAD_BYTES).arrayBuffer())) === undefined;
}

/** Source that brings no plan of its own belongs to the plan JSON that is open. A state lying beside it is no plan. */
export async function loadFiles(picked: PickedFile[], awaitingSource?: PickedFile): Promise<LoadedFile[]> {
  const bystanders = await Promise.all(picked.map(isLargeBystander));
  const files = await Promise.all(picked.filter((_, index) => !bystanders[index]).map(load));
  const isPlan = ({ bytes }: InputFile): boolean => (planKind(bytes) ?? "state") !== "state";
  const onlySource = files.some(({ name }) => isSourceFile(name)) && !files.some(isPlan);
  return awaitingSource && onlySource ? [await load(awaitingSource), ...files] : files;
}

/** The only plan among the files, if it is JSON, which holds no source. */
export function lonePlanJson(files: LoadedFile[]): PickedFile | undefined {
  const [plan, other] = files.filter(({ bytes }) => planKind(bytes) === "plan-json");
  return plan && !other ? { name: plan.name, blob: plan.blob } : undefined;
}
