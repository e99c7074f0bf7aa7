import type { Cause } from "../../model/cause.ts";
import { isMarker } from "../../model/shown.ts";
import type { Phrase } from "../answers.ts";
import { diagnosisText } from "../edits/diagnosis.ts";
import { code, listOf, plural, say } from "../phrase.ts";

function keepingText({ inputs, kept, left, unsure }: NonNullable<Cause["detail"]["keeping"]>, call: string): Phrase {
  const settings = inputs.map(({ name, after }) =>
    code(after === undefined || isMarker(after) ? name : `${name} = ${JSON.stringify(after)}`),
  );
  const where = call.startsWith("module.") ? say`on ${code(call)}` : say`in the unit's ${code("inputs")}`;
  const plan = `${left.add} to add, ${left.change} to change, ${left.destroy} to destroy`;
  const doubt = unsure > 0 && `, and is not sure of ${plural(unsure, "resource")}`;
  return say`${{ strong: "To keep what exists," }} set ${listOf(settings, settings.length)} ${where}. That keeps ${kept.length > 1 ? plural(kept.length, "resource") : code(kept[0] ?? "")}. whyplan then predicts ${plan}${doubt}.`;
}

/** What to do about a cause that is not an edit, or about an upgrade. */
export function causeAdvice(cause: Cause): Phrase | undefined {
  const { kind, name, other, excerpt, diagnosis, keeping } = cause.detail;
  if (keeping) return keepingText(keeping, name);
  if (diagnosis) return diagnosisText(diagnosis, cause);
  switch (kind) {
    case "not-imported":
      return say`The state has no value for ${code(name)}. That happens after an import, because the provider cannot read it back. To keep an imported object, add ${code(`ignore_changes = [${name}]`)} to its ${code("lifecycle")} block.`;
    case "read-back":
      return other
        ? say`The provider returns this value as ${code(other)}. Set ${code(other)} in place of ${code(name)}.`
        : say`The provider returns the same thing in another form. Write it as the provider returns it.`;
    case "variable-file":
      return say`Check ${code("-var-file")} and the workspace before you apply.`;
    case "drift":
      return excerpt === undefined ? undefined : say`Apply restores what this line says.`;
    default:
      return undefined;
  }
}
