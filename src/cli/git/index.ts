import { join } from "node:path";
import type { Cause, Untied } from "../../model/cause.ts";
import { remember } from "../../model/collections.ts";
import type { Review, Stack } from "../../model/review.ts";
import { loadParser } from "../../read/source/syntax.ts";
import { Changes } from "./changes.ts";
import type { Edit } from "./edits.ts";
import { linkerFor } from "./links.ts";
import { Modules } from "./modules.ts";
import { isSourceIn, outsideCache, type Planned } from "./planned.ts";
import { mergeBaseOf, Repository, topOf } from "./repository.ts";
import { type Verdict, verdictsOf } from "./tie.ts";
import { Variables } from "./variables.ts";

export { plannedFrom } from "./planned.ts";

interface Branch {
  changes: Changes;
  linkTo(edit: Edit): string | undefined;
}

function withVerdict(cause: Cause, verdict: Verdict, branch?: Branch): Cause {
  if (typeof verdict === "string") return { ...cause, edited: null, detail: { ...cause.detail, untied: verdict } };
  const edits = verdict.map((edit) => ({ deleted: edit.deleted || undefined, url: branch?.linkTo(edit) }));
  return {
    ...cause,
    edited: verdict.map(({ file, line }) => ({ file, line })),
    detail: edits.length > 0 ? { ...cause.detail, edits } : cause.detail,
  };
}

/** A review that was tied before it was shared keeps what it knows. */
function untied(stack: Stack, reason: Untied): Stack {
  return {
    ...stack,
    causes: stack.causes.map((cause) => (cause.edited === undefined ? withVerdict(cause, reason) : cause)),
  };
}

function branchAt(top: string, ref: string): Branch | "shallow" {
  const base = mergeBaseOf(top, ref);
  if (base === undefined) return "shallow";
  const repository = new Repository(top, base);
  return { changes: new Changes(repository), linkTo: linkerFor(repository, process.env) };
}

/**
 * The root module's path in the repository. A plan that was saved elsewhere, or made in a copy as Terragrunt does, is
 * placed by its source, if only one folder holds that.
 */
function rootOf(planned: Planned, changes: Changes): string | { untied: Untied } {
  const { repository } = changes;
  const holdsSource = (path: string): boolean => isSourceIn(join(repository.top, path), planned);
  const near = [...planned.folders, planned.home].map((folder) => repository.pathOf(folder));
  const tracked = near.filter((path) => planned.sources.size === 0 || changes.sourcesIn(path).length > 0);
  if (tracked.length > 0) return tracked.find(holdsSource) ?? { untied: "stale-source" };
  const [only, another] = changes.sourceFolders().filter(holdsSource);
  return only !== undefined && another === undefined ? only : { untied: "untracked" };
}

function tieStack(stack: Stack, planned: Planned | undefined, branchIn: (folder: string) => Branch | "shallow"): Stack {
  const near = planned?.folders.find((folder) => isSourceIn(folder, planned)) ?? planned?.folders[0];
  const branch = branchIn(outsideCache(near ?? "."));
  if (branch === "shallow") return untied(stack, branch);
  if (!planned || !stack.detail.configuration.endsWith("source")) return untied(stack, "no-source");
  const root = rootOf(planned, branch.changes);
  if (typeof root !== "string") return untied(stack, root.untied);
  const modules = new Modules(branch.changes, root, stack);
  const verdicts = verdictsOf({ stack, modules, variables: new Variables(modules, planned) });
  return { ...stack, causes: stack.causes.map((cause, at) => withVerdict(cause, verdicts[at] ?? "guess", branch)) };
}

/** Gives each cause the lines that it comes from, among those that differ between `ref`'s merge base and the working tree. */
export async function tieToEdits(review: Review, plans: Map<Stack, Planned>, ref: string): Promise<Review> {
  await loadParser();
  const branches = new Map<string, Branch | "shallow">();
  const branchIn = (folder: string): Branch | "shallow" => {
    const top = topOf(folder);
    return remember(branches, top, () => branchAt(top, ref));
  };
  return { ...review, stacks: review.stacks.map((stack) => tieStack(stack, plans.get(stack), branchIn)) };
}
