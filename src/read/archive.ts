import { unpackTar } from "modern-tar";
import { sumOf } from "../model/collections.ts";
import { LIMITS } from "../model/limits.ts";
import type { InputFile } from "../model/plan.ts";
import { ungzip } from "./gzip.ts";
import { kindOf } from "./kinds.ts";
import { damaged, tooLargeUnpacked, tooMany } from "./refusals.ts";
import { isSavedPlan, zipEntries } from "./saved/zip.ts";
import { joinPath } from "./source/paths.ts";

interface Entry {
  name: string;
  size: number;
  unpack(): Uint8Array;
}

/** Large, and of no use to a review. `__MACOSX` and `._` files are what macOS adds to an archive. */
const SKIPPED = /(^|\/)(\.git\/|node_modules\/|\.terraform\/(providers|plugins)\/|__MACOSX\/|\._)/;
/** GitHub wraps every artifact in a zip, so a tar often arrives inside one. */
const MAX_DEPTH = 3;

/** Whether bytes that are not gzipped hold a zip or a tar, other than a saved plan. */
export function isArchive(bytes: Uint8Array): boolean {
  const kind = kindOf(bytes);
  if (kind !== "zip" && kind !== "saved-plan") return kind === "tar";
  try {
    return !isSavedPlan(zipEntries(bytes));
  } catch {
    // Whichever reader it goes to reports the damage.
    return kind === "zip";
  }
}

async function entriesOf(bytes: Uint8Array): Promise<Entry[]> {
  if (kindOf(bytes) !== "tar") return Array.from(zipEntries(bytes), ([name, entry]) => ({ name, ...entry }));
  const entries = await unpackTar(bytes, { strict: true }).catch(() => {
    throw damaged("its tar archive is cut off or corrupt");
  });
  const contents = new Map(entries.map(({ header, data }) => [header.name, data]));
  return entries.flatMap(({ header, data }) => {
    const content =
      header.type === "link" ? contents.get(header.linkname ?? "") : header.type === "file" ? data : undefined;
    return content ? { name: header.name, size: content.length, unpack: () => content } : [];
  });
}

/** The files in a zip or tar, and in the archives inside it, each named by its path. Nothing is written to disk. */
export async function filesInArchive(archive: Uint8Array): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let [count, size] = [0, 0];
  const open = async (bytes: Uint8Array, folder: string, depth: number): Promise<void> => {
    const entries = (await entriesOf(bytes)).filter(
      ({ name }) => !/[/\\]$/.test(name) && !SKIPPED.test(joinPath(name)),
    );
    count += entries.length;
    size += sumOf(entries, (entry) => entry.size);
    if (count > LIMITS.zipEntries) throw tooMany("files", LIMITS.zipEntries);
    if (size > LIMITS.unpackedBytes) throw tooLargeUnpacked();
    for (const entry of entries) {
      const [name, packed] = [joinPath(folder, entry.name), entry.unpack()];
      const content = kindOf(packed) ? ungzip(packed) : packed;
      size += content.length - packed.length;
      if (size > LIMITS.unpackedBytes) throw tooLargeUnpacked();
      if (!isArchive(content)) files.push({ name, bytes: content });
      else if (depth === MAX_DEPTH) throw tooMany("levels of archives", MAX_DEPTH);
      else {
        size -= content.length;
        await open(content, entries.length > 1 ? name : folder, depth + 1);
      }
    }
  };
  await open(archive, ".", 1);
  return files;
}
