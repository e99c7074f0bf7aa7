// Reads another version of a module from the git history that was downloaded with it.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { lazy } from "../../model/collections.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { isOlder, meetsConstraint } from "../../model/version.ts";
import { joinPath } from "../../read/source/paths.ts";
import { namesIn } from "../git/folders.ts";

const MAX_OUTPUT = 2 ** 28;
const RELEASE = /^v?\d+\.\d+\.\d+$/;

export class Clone {
  private readonly folder: string;
  readonly origin = lazy(() => this.git("config", "--get", "remote.origin.url")?.toString().trim());

  private constructor(folder: string) {
    this.folder = folder;
  }

  static at(folder: string): Clone | undefined {
    return existsSync(join(folder, ".git")) ? new Clone(folder) : undefined;
  }

  /** The tag that a registry would serve for a constraint. */
  releaseFor(constraint: string): string | undefined {
    const tags = (this.git("tag", "--list")?.toString() ?? "").split("\n").filter((tag) => RELEASE.test(tag));
    const fitting = tags.filter((tag) => meetsConstraint(tag, constraint));
    return fitting.sort((a, b) => (isOlder(a, b.replace(/^v/, "")) ? 1 : -1))[0];
  }

  filesAt(ref: string): SourceFolder | undefined {
    const commit = [ref, `origin/${ref}`]
      .map((name) =>
        this.git("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`)?.toString().trim(),
      )
      .find(Boolean);
    const listing = commit && this.git("ls-tree", "-r", "-z", "--name-only", commit);
    if (!listing) return undefined;
    const paths = new Set(listing.toString().split("\0"));
    return {
      list: (folder) => namesIn(paths, joinPath(folder)),
      read: (path) =>
        paths.has(joinPath(path)) ? this.git("cat-file", "blob", `${commit}:${joinPath(path)}`) : undefined,
    };
  }

  /** The folder is someone else's download, so git may not go to the network for what it lacks. */
  private git(...args: string[]): Buffer | undefined {
    const env = { ...process.env, GIT_ALLOW_PROTOCOL: "none", GIT_NO_LAZY_FETCH: "1" };
    const { status, stdout } = spawnSync("git", [`--git-dir=${join(this.folder, ".git")}`, ...args], {
      env,
      maxBuffer: MAX_OUTPUT,
    });
    return status === 0 ? stdout : undefined;
  }
}
