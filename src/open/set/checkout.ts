// The earlier configuration from a dropped git checkout: its files where the branch left the base.

import { Buffer } from "buffer/";
import type { PromiseFsClient } from "isomorphic-git";
import type { InputFile } from "../../model/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { joinPath, splitPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";
import { isSkipped } from "../search.ts";

/** A file of `.git`. Most are never needed, so each is read when git asks for it. */
export interface GitFile {
  name: string;
  read(): Promise<Uint8Array>;
}

export interface Base {
  branch?: string;
  branches: string[];
  /** Missing if no branch was chosen, and none has a usual name. */
  files?: InputFile[];
  /** The files that git does not know, which are taken to be unchanged. */
  untracked: Set<string>;
}

const USUAL = ["origin/main", "origin/master", "main", "master", "origin/trunk", "origin/develop", "trunk", "develop"];

const isSameFile = (now: Uint8Array | undefined, then: Uint8Array): boolean =>
  now === then || (!!now && decodeText(now) === decodeText(then));

function readOnly(files: GitFile[]): PromiseFsClient {
  const byPath = new Map(files.map((file) => [joinPath(file.name), file]));
  const absent = (): never => {
    throw Object.assign(new Error("No such file"), { code: "ENOENT" });
  };
  const namesIn = (folder: string): string[] => {
    const start = `${joinPath(folder)}/`;
    return [
      ...new Set(
        [...byPath.keys()].flatMap((path) =>
          path.startsWith(start) ? (path.slice(start.length).split("/")[0] ?? []) : [],
        ),
      ),
    ];
  };
  const stat = async (path: string): Promise<object> => {
    const isFile = byPath.has(joinPath(path));
    if (!isFile && namesIn(path).length === 0) absent();
    return { isFile: () => isFile, isDirectory: () => !isFile, isSymbolicLink: () => false };
  };
  const readFile = async (path = "", options?: string | { encoding?: string }): Promise<Uint8Array | string> => {
    const bytes = await (byPath.get(joinPath(path)) ?? absent()).read();
    return (typeof options === "string" ? options : options?.encoding) ? decodeText(bytes) : bytes;
  };
  const refuse = async (): Promise<never> => absent();
  const writes = { writeFile: refuse, unlink: refuse, mkdir: refuse, rmdir: refuse, readlink: refuse, symlink: refuse };
  return { promises: { ...writes, readFile, readdir: async (folder: string) => namesIn(folder), stat, lstat: stat } };
}

async function read(top: string, gitFiles: GitFile[], working: InputFile[], wanted?: string): Promise<Base> {
  // The library expects Node's Buffer.
  Object.assign(globalThis, { Buffer: Reflect.get(globalThis, "Buffer") ?? Buffer });
  const git = await import("isomorphic-git");
  const repository = { fs: readOnly(gitFiles), gitdir: joinPath(top, ".git"), cache: {} };
  const remote = (await git.listBranches({ ...repository, remote: "origin" })).filter((name) => name !== "HEAD");
  const branches = [...remote.map((name) => `origin/${name}`), ...(await git.listBranches(repository))];
  const branch = wanted ?? USUAL.find((name) => branches.includes(name));
  if (!branch) return { branches, untracked: new Set() };
  const [head = "", tip = ""] = await Promise.all(
    ["HEAD", branch].map((ref) => git.resolveRef({ ...repository, ref })),
  );
  const [base] = await git.findMergeBase({ ...repository, oids: [head, tip] });
  if (!base)
    throw new Refusal(
      `The checkout does not show where it left ${branch}.`,
      "Fetch more of its history, or choose another branch.",
    );

  const blobsAt = async (oid: string, folder = top): Promise<[string, { oid: string; mode: string }][]> => {
    const { tree } = await git.readTree({ ...repository, oid });
    const found = tree.map(async (entry) => {
      const path = joinPath(folder, entry.path);
      if (entry.type === "commit" || isSkipped(path)) return [];
      return entry.type === "tree" ? blobsAt(entry.oid, path) : [[path, entry] as [string, typeof entry]];
    });
    return (await Promise.all(found)).flat();
  };
  const [atBase, atHead] = [new Map(await blobsAt(base)), new Map(await blobsAt(head))];
  const now = new Map(working.map((file) => [joinPath(file.name), file]));
  const bytesAt = async (path: string, links = 0): Promise<Uint8Array | undefined> => {
    const [entry, own] = [atBase.get(path), now.get(path)?.bytes];
    if (!entry || links > 8) return undefined;
    if (own && (await git.hashBlob({ object: own })).oid === entry.oid) return own;
    const { blob } = await git.readBlob({ ...repository, oid: entry.oid });
    return entry.mode === "120000" ? bytesAt(joinPath(splitPath(path).folder, decodeText(blob)), links + 1) : blob;
  };
  const untracked = new Set([...now.keys()].filter((path) => !atBase.has(path) && !atHead.has(path)));
  const files = [...now].flatMap(([path, file]) => (untracked.has(path) ? file : []));
  for (const name of atBase.keys()) {
    const bytes = await bytesAt(name);
    if (bytes) files.push({ name, bytes });
  }
  // On the base itself, as after the merge, every change would read as "not from this change".
  const isUnchanged = base === head && files.every(({ name, bytes }) => isSameFile(now.get(name)?.bytes, bytes));
  return isUnchanged && !wanted ? { branches, untracked } : { branch, branches, files, untracked };
}

export async function baseOfCheckout(...given: Parameters<typeof read>): Promise<Base> {
  return read(...given).catch((error) => {
    if (error instanceof Refusal) throw error;
    throw new Refusal("The history of this checkout could not be read.", "Add the pull request's diff instead:", [
      "git diff BASE...HEAD > change.diff",
    ]);
  });
}
