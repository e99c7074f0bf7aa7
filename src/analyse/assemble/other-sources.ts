import type { Tracing } from "../../explain/reasons/tracing.ts";
import { plannedRevision } from "../../language/revision/index.ts";
import type { SourceSecrets } from "../../secrets/source.ts";

/** Finds the secrets in the earlier configuration and in the files beside the modules, once tracing has read them. */
export function addOtherSources(source: SourceSecrets, { tree, proof }: Tracing): void {
  const { assignments, files } = plannedRevision(tree.plan);
  if (proof) source.add(proof.earlier.configuration);
  source.addFiles(
    [...assignments.filesRead(), ...(proof?.edits.variables.earlierFiles ?? [])],
    [files, proof?.edits.files.earlier].flatMap((side) => [...(side?.byKey.values() ?? [])]),
  );
  // An earlier saved plan holds values that are in no file.
  for (const name of proof?.earlier.variables?.keys() ?? []) {
    const given = proof?.trials.earlier.evaluator.revision.assignmentOf(name);
    if (given) source.addAssignment(name, given);
  }
}
