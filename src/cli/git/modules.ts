import { blockOf } from "../../model/address.ts";
import type { Lines } from "../../model/cause.ts";
import { groupBy, remember, unique } from "../../model/collections.ts";
import { startsWith } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { joinPath } from "../../read/source/paths.ts";
import { type Changes, folderOf } from "./changes.ts";
import { blockPath, type Edit } from "./edits.ts";
import type { Token } from "./outline.ts";

/** A block or an entry in the source of the module in `folder`. */
export interface Spot {
  folder: string;
  path: string[];
}

/** An address as its module call ("" in the root) and the block in it. */
function splitAddress(address: string): { call: string; block: string } {
  const names = blockOf(address).split(".");
  let at = 0;
  while (names[at] === "module" && at + 2 < names.length) at += 2;
  return { call: names.slice(0, at).join("."), block: names.slice(at).join(".") };
}

export const within = ({ folder, path }: Spot, ...names: string[]): Spot => ({ folder, path: [...path, ...names] });

/** One stack's modules, placed in the repository. */
export class Modules {
  readonly changes: Changes;
  readonly root: string;
  private readonly folders: Map<string, string>;
  private readonly calls: Map<string | undefined, string[]>;
  private readonly tokens = new Map<string, Map<string | undefined, Token[]>>();
  private readonly edits = new Map<string, Map<string | undefined, Edit[]>>();

  constructor(changes: Changes, root: string, { detail }: Stack) {
    this.changes = changes;
    this.root = root;
    this.folders = new Map(Object.entries(detail.modules).map(([call, { folder }]) => [call, joinPath(root, folder)]));
    this.calls = groupBy([...this.folders.keys()].filter(Boolean), (call) => this.folders.get(call));
  }

  /** Where a resource or a module call is written, or was. */
  spotOf(address: string): Spot[] {
    const { call, block } = splitAddress(address);
    const folder = this.folders.get(call);
    return folder === undefined || !block ? [] : [{ folder, path: blockPath(block) }];
  }

  /** The calls that lead to a folder's module directly. */
  callsOf(folder: string): Spot[] {
    return (this.calls.get(folder) ?? []).flatMap((call) => this.spotOf(call));
  }

  /** The calls around an address, from the inside out. */
  callsAround(address: string): string[] {
    const { call } = splitAddress(address);
    return call ? [call, ...this.callsAround(call)] : [];
  }

  folderOfCall(call: string): string | undefined {
    return this.folders.get(call);
  }

  /** The folders that `module.NAME`, written in `folder`, stands for. */
  foldersCalled(folder: string, name: string): string[] {
    const parents = folder === this.root ? [""] : (this.calls.get(folder) ?? []).map((call) => `${call}.`);
    return unique(parents.flatMap((parent) => this.folders.get(`${parent}module.${name}`) ?? []));
  }

  allFolders(): string[] {
    return unique(this.folders.values());
  }

  /** Whether `init` downloaded it, so that only its call's `source` and `version` can change it. */
  isInstalled(folder: string): boolean {
    return folder.split("/").includes(".terraform");
  }

  /** The entry that stands on a trail's lines: the outermost that fills them, or else the innermost around them. */
  spotAt({ file, line, endLine }: Lines): Spot {
    const path = joinPath(this.root, file);
    const around = this.changes.outline(path).entries.filter((entry) => entry.line <= line && endLine <= entry.endLine);
    const entry = around.find((one) => one.line === line && one.endLine === endLine) ?? around.at(-1);
    return { folder: folderOf(path), path: entry?.path ?? [""] };
  }

  editsAt({ folder, path }: Spot): Edit[] {
    const byName = remember(this.edits, folder, () => groupBy(this.changes.inModule(folder), (edit) => edit.path[1]));
    const near = path.length > 1 ? (byName.get(path[1]) ?? []) : this.changes.inModule(folder);
    return near.filter((edit) => startsWith(edit.path, path));
  }

  tokensAt({ folder, path }: Spot): Token[] {
    const all = (): Token[] => this.changes.sourcesIn(folder).flatMap((file) => this.changes.outline(file).tokens);
    const byName = remember(this.tokens, folder, () => groupBy(all(), ({ entry }) => entry.path[1]));
    const near = path.length > 1 ? (byName.get(path[1]) ?? []) : [...byName.values()].flat();
    return near.filter(({ entry }) => startsWith(entry.path, path));
  }
}
