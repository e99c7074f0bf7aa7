import { Evaluator } from "../../language/evaluate/evaluator.ts";
import { TRIED_OBJECTS } from "../../language/evaluate/plan-objects.ts";
import type { ModuleTree } from "../../language/module-tree.ts";
import type { Assignments } from "../../language/revision/assignments.ts";
import { plannedRevision } from "../../language/revision/index.ts";
import { uniqueBy } from "../../model/collections.ts";
import type { VariableFile } from "../../read/source/variable-files.ts";
import { reproduces } from "../guess/experiments.ts";
import type { Reason } from "../reasons/reason.ts";

const MAX_FILES = 20;
const MAX_SAMPLES = 40;
/** Some old values cannot be worked out, and the branch may have edits of its own. */
const MIN_SHARE = 0.7;

function variablesOf({ start }: Reason): string[] {
  return (start?.origins ?? []).flatMap(({ origin: { site } }) =>
    site.role === "variable" ? String(site.name[1]) : [],
  );
}

/** The plan's configuration, with the values of another file in place of those of the one that it was made with. */
function evaluatorWith(tree: ModuleTree, used: VariableFile, other: VariableFile): Evaluator {
  const planned = plannedRevision(tree.plan);
  const fallback = (name: string): VariableFile | undefined =>
    planned.assignments.automatic().findLast((file) => file.assignments.has(name));
  return new Evaluator(tree, TRIED_OBJECTS, {
    configurationOf: (node) => planned.configurationOf(node),
    contentOf: (read) => planned.contentOf(read),
    assignmentOf: (name) =>
      other.assignments.get(name) ??
      (used.assignments.has(name) ? fallback(name)?.assignments.get(name) : planned.assignmentOf(name)),
  });
}

/** One edited value may have been the same in both files before. That does not hold for several, or for all that differ. */
function isNoAccident(assignments: Assignments, other: VariableFile, roots: Reason[]): boolean {
  const read = new Set(roots.flatMap(variablesOf));
  const differing = [...other.assignments.keys()].filter((name) => assignments.differsIn(other, name));
  const shown = differing.filter((name) => read.has(name));
  return shown.length > 1 || shown.length === differing.length;
}

/**
 * A plan that is made with one environment's variable file against another's state is one mistake. It shows when the
 * other file gives every old value that the plan's own file changes.
 */
export function nameWrongVariableFile(tree: ModuleTree, roots: Reason[]): void {
  const { assignments } = plannedRevision(tree.plan);
  const used = roots.length > 0 ? assignments.chosen().at(-1) : undefined;
  if (!used) return;
  const readsFile = (root: Reason): boolean =>
    !root.start?.attribution?.edits.length &&
    variablesOf(root).some((name) => used.assignments.has(name) || !assignments.expressionOf(name));
  const affected = roots.filter((root) => (root.start?.diff || root.start?.level) && readsFile(root));
  const sample = uniqueBy(affected, ({ to, into }) => `${to.block} ${into[0]}`).slice(0, MAX_SAMPLES);
  const others =
    sample.length > 0
      ? assignments
          .named()
          .filter((file) => file !== used)
          .slice(0, MAX_FILES)
      : [];
  const fits = others.map((file) => {
    const evaluator = evaluatorWith(tree, used, file);
    return { file, evaluator, count: sample.filter((root) => reproduces(evaluator, root)).length };
  });
  const [best] = fits.sort((a, b) => b.count - a.count);
  if (!best || best.count < sample.length * MIN_SHARE || !isNoAccident(assignments, best.file, sample)) return;
  const fallback = {
    kind: "variable-file",
    identity: `variable-file ${used.path}`,
    name: used.path,
    other: best.file.path,
  } as const;
  for (const root of affected) {
    if (!root.start || !(best.count === sample.length || reproduces(best.evaluator, root))) continue;
    root.start = { origins: [], fallback, attribution: root.start.attribution };
  }
}
