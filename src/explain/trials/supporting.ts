import { type Edit, isWholeBlock } from "../../language/edits/edit.ts";
import { within } from "../../model/address.ts";
import type { Proof } from "./proof.ts";

const VALUE_BLOCK = /^(var|local|output|data|ephemeral)\./;

/** Whether an edit adds or removes a variable, local, output or data source, or the value given to such a variable. */
function declares(proof: Proof, edit: Edit): boolean {
  const { target, path } = edit;
  const isNewVariable = (module: string, name: string | number | undefined): boolean =>
    !!proof.edits.modules.get(module)?.edits.editsTo(`var.${name}`).some(isWholeBlock);
  if (target.kind === "assignment") return isNewVariable("", target.variable);
  if (target.kind !== "block") return false;
  return isWholeBlock(edit)
    ? VALUE_BLOCK.test(target.block)
    : isNewVariable(within(target.module, target.block), path[0]);
}

/** The declarations that come or go with an edit because it refers to them, or did. */
export function supportingEdits(proof: Proof, edit: Edit): Edit[] {
  const { target, before, after } = edit;
  if (target.kind !== "block") return [];
  const own = { module: target.module, block: target.block };
  const isText = !before?.expression && !after?.expression;
  const argument = isWholeBlock(edit) ? undefined : String(edit.path[0]);
  const positions = isText
    ? [{ ...own, argument }]
    : proof.reach.referencesIn([before?.expression, after?.expression], own);
  return proof.reach
    .of(positions)
    .edits.filter((other) => other !== edit && declares(proof, other) && proof.trials.stepOf(other) === other);
}
