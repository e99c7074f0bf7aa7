import type { Cause } from "../../model/cause.ts";
import type { Phrase } from "../answers.ts";
import { diagnosisText } from "../edits/diagnosis.ts";
import { code, say } from "../phrase.ts";

/** What to do about a cause that is not an edit. */
export function causeAdvice(cause: Cause): Phrase | undefined {
  const { kind, name, other, excerpt, diagnosis } = cause.detail;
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
