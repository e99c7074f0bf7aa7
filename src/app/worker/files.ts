import { LIMITS } from "../../model/limits.ts";
import type { InputFile } from "../../model/plan.ts";
import { fileTooLarge, HEAD_BYTES, isApplyLog, kindOf } from "../../read/kinds.ts";
import { isSourceFile } from "../../read/source/index.ts";
import type { OpenFiles, PickedFile, ReadBlob } from "./protocol.ts";

export interface LoadedFile extends InputFile, PickedFile {}

const headOf = async (blob: Blob, read: ReadBlob): Promise<Uint8Array> =>
  new Uint8Array(await read(blob.slice(0, HEAD_BYTES)));
export const isPlan = ({ bytes }: InputFile): boolean => /plan/.test(kindOf(bytes) ?? "");

async function load({ name, blob }: PickedFile, read: ReadBlob): Promise<LoadedFile> {
  if (blob.size > LIMITS.fileBytes) throw fileTooLarge(await headOf(blob, read), name);
  return { name, blob, bytes: new Uint8Array(await read(blob)) };
}

/** A folder may hold an image or an archive that is past the limit, and has nothing to do with the plan. */
async function isLargeBystander({ name, blob }: PickedFile, read: ReadBlob): Promise<boolean> {
  if (blob.size <= LIMITS.fileBytes || !name.includes("/")) return false;
  return !/plan|state/.test(kindOf(await headOf(blob, read)) ?? "");
}

export async function loadFiles(picked: PickedFile[], read: ReadBlob): Promise<LoadedFile[]> {
  const bystanders = await Promise.all(picked.map((file) => isLargeBystander(file, read)));
  return Promise.all(picked.filter((_, index) => !bystanders[index]).map((file) => load(file, read)));
}

/**
 * The open files that a drop adds to, or none if it stands alone. An apply log belongs to any open plan, and source
 * with no plan of its own to one that lacks its source. A state that lies beside the source is no plan.
 */
export async function filesAddedTo(
  dropped: LoadedFile[],
  open: OpenFiles | undefined,
  read: ReadBlob,
): Promise<LoadedFile[]> {
  const onlySource = dropped.some(({ name }) => isSourceFile(name)) && !dropped.some(isPlan);
  if (open?.lacksSource && onlySource)
    return (await loadFiles(open.files, read)).filter(
      (file) => isPlan(file) || isApplyLog(file) || open.files.length === 1,
    );
  if (open && dropped.every(isApplyLog)) return (await loadFiles(open.files, read)).filter((file) => !isApplyLog(file));
  return [];
}
