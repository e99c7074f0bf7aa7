import {
  closeSync,
  createReadStream,
  type Dirent,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  type Stats,
  statSync,
} from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { LIMITS } from "../model/limits.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { noPlanFound } from "../open/folder.ts";
import type { Input } from "../open/index.ts";
import { choosePlans, SKIPPED_FOLDERS } from "../open/search.ts";
import { type FileKind, fileTooLarge, HEAD_BYTES, kindOf } from "../read/kinds.ts";
import { isSourceFile, type SourceFolder } from "../read/source/index.ts";
import { systemRefusal } from "./output.ts";

const MAX_NEAR_DEPTH = 4;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

async function readStream(stream: AsyncIterable<Buffer>, name: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw fileTooLarge(chunks[0]);
      chunks.push(chunk);
    }
  } catch (error) {
    throw systemRefusal(`read ${name}`, error);
  }
  return Buffer.concat(chunks);
}

export async function standardInput(): Promise<Uint8Array> {
  if (!process.stdin.isTTY) return readStream(process.stdin, "standard input");
  throw new Refusal("Nothing is piped in.", "Name a file, or pipe a plan:", [
    "terraform show -json plan.tfplan | whyplan explain -",
  ]);
}

/** Reads the file when its turn comes and keeps no copy, so that many plans are never in memory at once. */
function fileAt(path: string): InputFile {
  return {
    name: path,
    get bytes(): Uint8Array {
      try {
        if (statSync(path).size > LIMITS.fileBytes) throw fileTooLarge(headOf(path));
        return readFileSync(path);
      } catch (error) {
        throw systemRefusal(`read ${path}`, error);
      }
    },
  };
}

/** Reads a file, a pipe or `-` at once. */
export async function wholeFile(path: string): Promise<InputFile> {
  return { name: path, bytes: await (path === "-" ? standardInput() : readStream(createReadStream(path), path)) };
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw systemRefusal(`read the folder ${folder}`, error);
  }
}

function isFileEntry(folder: string, entry: Dirent): boolean {
  return entry.isFile() || (entry.isSymbolicLink() && statOf(join(folder, entry.name))?.isFile() === true);
}

function fileNamesIn(folder: string): string[] {
  const entries = statOf(folder)?.isDirectory() ? entriesIn(folder) : [];
  return entries.filter((entry) => isFileEntry(folder, entry)).map((entry) => entry.name);
}

/** Links to folders are not followed, since they may lead in a circle. */
function filesUnder(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED_FOLDERS.has(entry.name) ? [] : filesUnder(path);
    return isFileEntry(folder, entry) ? [path.split(sep).join("/")] : [];
  });
}

function headOf(path: string): Uint8Array | undefined {
  const head = Buffer.alloc(HEAD_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return head.subarray(0, readSync(descriptor, head));
  } catch {
    // If it is named as a plan, it is opened all the same, and reported then.
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function kindAt(path: string): FileKind | undefined {
  const head = headOf(path);
  return head && kindOf(head);
}

export function holdsPlanOrState(path: string): boolean {
  return statOf(path)?.isFile() === true && /plan|state/.test(kindAt(path) ?? "");
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

/** The files that lie near a root module, such as `envs/prod.tfvars`, by their paths from it. */
function filesNear(root: string, folder = "", depth = 0): string[] {
  return entriesIn(join(root, folder)).flatMap((entry) => {
    const path = folder + entry.name;
    if (!entry.isDirectory()) return [path];
    return depth < MAX_NEAR_DEPTH && !entry.name.startsWith(".") && !SKIPPED_FOLDERS.has(entry.name)
      ? filesNear(root, `${path}/`, depth + 1)
      : [];
  });
}

export function folderAt(root: string): SourceFolder {
  return {
    list: (folder) => fileNamesIn(resolve(root, folder)),
    read: (path) => (statOf(resolve(root, path))?.isFile() ? fileAt(resolve(root, path)).bytes : undefined),
    paths: () => filesNear(root),
  };
}

export function sourcesIn(root: string): SourceFolder | undefined {
  return fileNamesIn(root).some(isSourceFile) ? folderAt(root) : undefined;
}

export function sourceFolder(root: string): SourceFolder {
  const sources = sourcesIn(root);
  if (sources) return sources;
  const problem = statOf(root)?.isDirectory() ? "holds no .tf files" : "is not a folder";
  throw new Refusal(`--source ${root} ${problem}.`, "Name the folder in which the plan was made.");
}

/** A file, or the plans under a folder, each with the source that lies beside it. */
export async function inputsAt(path: string): Promise<Input[]> {
  const stats = statOf(path);
  if (!stats || stats.isFile()) return [{ file: fileAt(path) }];
  if (!stats.isDirectory()) return [{ file: await wholeFile(path) }];
  const found = choosePlans(filesUnder(path), kindAt);
  if (found.length === 0) throw noPlanFound(path);
  return found.map((plan) => ({
    file: fileAt(plan.path),
    stackName: plan.stackName,
    sources: sourcesIn(dirname(plan.path)),
  }));
}
