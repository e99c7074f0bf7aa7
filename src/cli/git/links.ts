import type { ChangedLine } from "../../model/sources.ts";
import { gitLine, type Repository } from "./repository.ts";

/** The host and path of a remote, without any credentials in it. */
function webAddress(remote: string): string | undefined {
  const spelled = remote.includes("://") ? remote : `ssh://${remote.replace(":", "/")}`;
  if (!URL.canParse(spelled)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(spelled);
  return hostname
    ? `https://${protocol === "https:" ? host : hostname}${pathname.replace(/(\.git)?\/?$/, "")}`
    : undefined;
}

/** What comes before a commit and a path in a file's address. Undefined for a forge whose addresses are not known. */
export function blobPrefix(env: NodeJS.ProcessEnv, remote: string | undefined): string | undefined {
  if (env.GITHUB_SERVER_URL && env.GITHUB_REPOSITORY) return `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/blob`;
  if (env.CI_PROJECT_URL) return `${env.CI_PROJECT_URL}/-/blob`;
  const project = remote && webAddress(remote);
  const forge = project && /github|gitlab/.exec(new URL(project).hostname)?.[0];
  return forge ? `${project}${forge === "gitlab" ? "/-" : ""}/blob` : undefined;
}

/**
 * Atlantis plans a merge commit that it never pushes, and names the pull request's own head. In the files that the merge
 * changed, the line numbers may not be those of that head.
 */
function pushedHead(
  { top }: Repository,
  { HEAD_COMMIT = "" }: NodeJS.ProcessEnv,
): { head?: string; merged: Set<string> } {
  const isCommit = /^[\da-f]{7,64}$/.test(HEAD_COMMIT);
  const merged = isCommit
    ? gitLine(top, "diff", "--name-only", "-z", "--no-renames", HEAD_COMMIT, "HEAD", "--")
    : undefined;
  if (merged !== undefined) return { head: HEAD_COMMIT, merged: new Set(merged.split("\0")) };
  return { head: gitLine(top, "rev-parse", "HEAD"), merged: new Set() };
}

/** Gives an edit's address on the forge. A line that is not committed has none. */
export function linkerFor(repository: Repository, env: NodeJS.ProcessEnv): (line: ChangedLine) => string | undefined {
  const prefix = blobPrefix(env, gitLine(repository.top, "remote", "get-url", "origin"));
  const { head, merged } = pushedHead(repository, env);
  return ({ file, line, deleted }) => {
    const isCommitted = (): boolean =>
      repository.tracked().has(file) && !repository.uncommitted().has(file) && !merged.has(file);
    if (!prefix || !(deleted || isCommitted())) return undefined;
    const path = file.split("/").map(encodeURIComponent).join("/");
    return `${prefix}/${deleted ? repository.base : head}/${path}${line === null ? "" : `#L${line}`}`;
  };
}
