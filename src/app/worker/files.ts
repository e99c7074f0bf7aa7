import { formatMegabytes, LIMITS } from "../../model/limits.ts";
import type { InputFile } from "../../model/plan.ts";
import { planKind } from "../../open/sniff.ts";
import { pastLimit } from "../../read/refusals.ts";
import { isSourceFile } from "../../read/source/index.ts";
import type { PickedFile } from "./protocol.ts";

export interface LoadedFile extends InputFile, PickedFile {}

async function load({ name, blob }: PickedFile): Promise<LoadedFile> {
  if (blob.size > LIMITS.fileBytes) throw pastLimit(`${name} is larger than ${formatMegabytes(LIMITS.fileBytes)}`);
  return { name, blob, bytes: new Uint8Array(await blob.arrayBuffer()) };
}

/** Source that brings no plan of its own belongs to the plan JSON that is open. A state lying beside it is no plan. */
export async function loadFiles(picked: PickedFile[], awaitingSource?: PickedFile): Promise<LoadedFile[]> {
  const files = await Promise.all(picked.map(load));
  const isPlan = ({ bytes }: InputFile): boolean => (planKind(bytes) ?? "state") !== "state";
  const onlySource = files.some(({ name }) => isSourceFile(name)) && !files.some(isPlan);
  return awaitingSource && onlySource ? [await load(awaitingSource), ...files] : files;
}

/** The only plan among the files, if it is JSON, which holds no source. */
export function lonePlanJson(files: LoadedFile[]): PickedFile | undefined {
  const [plan, other] = files.filter(({ bytes }) => planKind(bytes) === "plan-json");
  return plan && !other ? { name: plan.name, blob: plan.blob } : undefined;
}
