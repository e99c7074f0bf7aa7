import type { PickedFile } from "../worker/protocol.ts";

/** Large, and of no use to a review. */
const SKIPPED_FOLDER =
  /(^|\/)(\.git\/(hooks|logs|lfs|modules|worktrees)|node_modules|\.terraform\/providers|\.terraform\/plugins)(\/|$)/;

export function picked(file: File): PickedFile {
  return { name: file.name, blob: file };
}

/** What a folder picker gives, by path. */
export function pickedInFolder(files: File[]): PickedFile[] {
  return files
    .map((file) => ({ name: file.webkitRelativePath || file.name, blob: file }))
    .filter(({ name }) => !SKIPPED_FOLDER.test(name));
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives a folder's entries in batches, and an empty one at the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

async function filesUnder(entry: FileSystemEntry): Promise<PickedFile[]> {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name, blob }];
  }
  if (SKIPPED_FOLDER.test(name)) return [];
  const entries = await entriesIn(entry as FileSystemDirectoryEntry);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

type Handle = FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });

async function filesOfHandle(handle: Handle, name = handle.name): Promise<PickedFile[]> {
  if (handle.kind === "file") return [{ name, blob: await handle.getFile() }];
  if (SKIPPED_FOLDER.test(name)) return [];
  const found: PickedFile[][] = [];
  for await (const child of handle.values()) found.push(await filesOfHandle(child, `${name}/${child.name}`));
  return found.flat();
}

/** Chromium cannot list an entry from a file:// page, and only Chromium has handles. */
function folderFiles(
  item: DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> },
  entry: FileSystemEntry,
): Promise<PickedFile[]> {
  const handle = location.protocol === "file:" ? item.getAsFileSystemHandle?.() : undefined;
  return handle ? handle.then(filesOfHandle) : filesUnder(entry);
}

/** Call it while the drop is being handled: the browser empties `transfer` afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return folderFiles(item, entry);
    const file = item.getAsFile();
    return file ? [picked(file)] : [];
  });
  return (await Promise.all(found)).flat();
}
