import {
  closeSync,
  createReadStream,
  type Dirent,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { LIMITS } from "../model/limits.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { accountFor } from "../open/account.ts";
import type { Inputs } from "../open/index.ts";
import { isSkipped } from "../open/search.ts";
import { fileTooLarge, HEAD_BYTES, kindOf } from "../read/kinds.ts";
import { noPlanFound } from "../read/refusals.ts";
import { isSourceFile, type SourceFolder } from "../read/source/index.ts";
import { UNIT_FILE } from "../read/source/terragrunt.ts";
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
    head: () => headAt(path),
    get bytes(): Uint8Array {
      try {
        if (statSync(path).size > LIMITS.fileBytes) throw fileTooLarge(headAt(path));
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

/** Each real folder is searched once, and under its own path if it has one here, so links cannot lead in a circle. */
function filesUnder(top: string): string[] {
  const files: string[] = [];
  const [seen, starts] = [new Set<string>(), [top]];
  const search = (folder: string): void => {
    const real = realpathSync.native(folder);
    if (seen.has(real)) return;
    seen.add(real);
    for (const entry of entriesIn(folder)) {
      const path = join(folder, entry.name).split(sep).join("/");
      if (isSkipped(relative(top, path).split(sep).join("/"))) continue;
      const target = entry.isSymbolicLink() ? statOf(path) : entry;
      // A link to nothing is listed too, since it may have led to a plan.
      if (!target || target.isFile()) files.push(path);
      else if (entry.isDirectory()) search(path);
      else if (target.isDirectory() && !`${real}${sep}`.startsWith(join(realpathSync.native(path), sep)))
        starts.push(path);
    }
  };
  for (const start of starts) search(start);
  return files;
}

function headAt(path: string): Uint8Array {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return head.subarray(0, readSync(descriptor, head));
  } catch (error) {
    throw systemRefusal(`read ${path}`, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function holdsPlanOrState(path: string): boolean {
  return statOf(path)?.isFile() === true && /plan|state/.test(kindOf(headAt(path)) ?? "");
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

/** The files that lie near a root module, such as `envs/prod.tfvars`, by their paths from it. */
function filesNear(root: string, folder = "", depth = 0): string[] {
  return entriesIn(join(root, folder)).flatMap((entry) => {
    const path = folder + entry.name;
    if (!entry.isDirectory()) return [path];
    return depth < MAX_NEAR_DEPTH && !entry.name.startsWith(".") && !isSkipped(entry.name)
      ? filesNear(root, `${path}/`, depth + 1)
      : [];
  });
}

export function folderAt(root: string): SourceFolder {
  return {
    list: (folder) => fileNamesIn(resolve(root, folder)),
    read: (path) => (statOf(resolve(root, path))?.isFile() ? fileAt(resolve(root, path)).bytes : undefined),
    paths: () => filesNear(root),
    absolutePath: resolve(root).split(sep).join("/"),
  };
}

export function sourcesIn(root: string): SourceFolder | undefined {
  return fileNamesIn(root).some(isSourceFile) ? folderAt(root) : undefined;
}

/** A root module's folder, or a Terragrunt unit's. */
export function configurationIn(root: string): SourceFolder | undefined {
  return fileNamesIn(root).includes(UNIT_FILE) ? folderAt(root) : sourcesIn(root);
}

export function sourceFolder(root: string): SourceFolder {
  const sources = configurationIn(root);
  if (sources) return sources;
  const problem = statOf(root)?.isDirectory() ? "holds no .tf files" : "is not a folder";
  throw new Refusal(`--source ${root} ${problem}.`, "Name the folder in which the plan was made.");
}

export const alone = (file: InputFile): Inputs => ({ inputs: [{ file }], passedOver: [] });

/** A file, or the plans under a folder, each with the source that lies beside it. */
export async function inputsAt(path: string): Promise<Inputs> {
  const stats = statOf(path);
  if (!stats || stats.isFile()) return alone(fileAt(path));
  if (!stats.isDirectory()) return alone(await wholeFile(path));
  const { found, passedOver, logs } = await accountFor(filesUnder(path).map(fileAt));
  if (found.length === 0) throw noPlanFound(path);
  const inputs = found.map((one) => ({ ...one, foundIn: path, sources: sourcesIn(dirname(one.file.name)) }));
  return { inputs, passedOver, logs };
}
