import { spawnSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { lazy } from "../../model/collections.ts";
import { Refusal } from "../../model/refusal.ts";
import { systemRefusal } from "../output.ts";

const MAX_OUTPUT = 2 ** 30;

/** A file that differs from the merge base. It has no `from` if it is new, and no `to` if it is deleted. */
export interface FileChange {
  from?: string;
  to?: string;
}

/** What git prints, or undefined if it fails. No shell is involved. */
function run(folder: string, args: string[]): Buffer | undefined {
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: "0" };
  const { error, status, stdout } = spawnSync("git", args, { cwd: folder, env, maxBuffer: MAX_OUTPUT });
  if (error) throw systemRefusal("run git", error, "--base needs git on the PATH.");
  return status === 0 ? stdout : undefined;
}

export function gitLine(folder: string, ...args: string[]): string | undefined {
  return run(folder, args)
    ?.toString()
    .replace(/\r?\n$/, "");
}

export function topOf(folder: string): string {
  const top = gitLine(folder, "rev-parse", "--show-toplevel");
  if (top) return realpathSync.native(top);
  throw new Refusal(
    `--base needs a git repository, and git finds none that it trusts at ${folder}.`,
    "Run whyplan in the checkout, or name the root module's folder with --source.",
  );
}

/** Where the branch left `ref`. Undefined if the clone is too shallow to show that. */
export function mergeBaseOf(top: string, ref: string): string | undefined {
  if (ref === "" || ref.startsWith("-")) throw new Refusal(`--base takes a branch, tag or commit, not "${ref}".`);
  const commit = gitLine(top, "rev-parse", "--verify", "--quiet", `${ref}^{commit}`);
  const base = commit && gitLine(top, "merge-base", commit, "HEAD");
  if (base || gitLine(top, "rev-parse", "--is-shallow-repository") === "true") return base || undefined;
  if (commit)
    throw new Refusal(`--base ${ref} shares no history with HEAD.`, "Name the branch that this one merges into.");
  throw new Refusal(
    `git cannot find a branch, tag or commit named ${ref}.`,
    "Fetch it first. In CI it is usually origin/BRANCH.",
  );
}

/** A working tree, compared with one commit. Paths start at its top and have forward slashes. */
export class Repository {
  readonly top: string;
  readonly base: string;
  readonly tracked = lazy(() => new Set(this.names("ls-files", "-z")));
  /** The tracked files, and those that are not added yet and not ignored. */
  readonly files = lazy(
    () => new Set([...this.tracked(), ...this.names("ls-files", "-z", "--others", "--exclude-standard")]),
  );
  readonly atBase = lazy(() => this.readTree());
  readonly uncommitted = lazy(() => new Set(this.names("diff", "--name-only", "-z", "--no-renames", "HEAD", "--")));
  readonly changes = lazy(() => this.readChanges());
  readonly changed = lazy(() => new Set(this.changes().flatMap(({ from, to }) => [from ?? [], to ?? []].flat())));

  constructor(top: string, base: string) {
    this.top = top;
    this.base = base;
  }

  pathOf(folder: string): string {
    return relative(this.top, realpathSync.native(folder)).split(sep).join("/") || ".";
  }

  bytesThen(path: string): Uint8Array {
    return this.output("cat-file", "blob", `${this.base}:${path}`);
  }

  bytesNow(path: string): Uint8Array | undefined {
    try {
      return readFileSync(join(this.top, path));
    } catch {
      return undefined;
    }
  }

  private output(...args: string[]): Buffer {
    const output = run(this.top, args);
    if (output) return output;
    throw new Refusal(
      `git ${args[0]} failed in ${this.top}.`,
      "Check the repository with git status, or leave out --base.",
    );
  }

  private names(...args: string[]): string[] {
    return this.output(...args)
      .toString()
      .split("\0")
      .slice(0, -1);
  }

  private readTree(): Map<string, { isLink: boolean }> {
    const entries = this.names("ls-tree", "-r", "-z", "--full-tree", this.base).filter(
      (entry) => entry.split(" ")[1] === "blob",
    );
    return new Map(
      entries.map((entry) => [entry.slice(entry.indexOf("\t") + 1), { isLink: entry.startsWith("120000") }]),
    );
  }

  private readChanges(): FileChange[] {
    const fields = this.names("diff", "--name-status", "-z", "--find-renames", "--no-ext-diff", this.base, "--");
    const changes: FileChange[] = [];
    for (let at = 0; at < fields.length; at += 2) {
      const [status, path] = [fields[at]?.[0], fields[at + 1]];
      if (status === "R") changes.push({ from: path, to: fields[++at + 1] });
      else changes.push({ from: status === "A" ? undefined : path, to: status === "D" ? undefined : path });
    }
    return changes;
  }
}
