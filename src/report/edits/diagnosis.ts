// Why a change that no edit explains is in the plan, and what to do about it.
import type { Cause, Diagnosis } from "../../model/cause.ts";
import { cut } from "../../query/values/value-text.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";

const MAX_SUBJECT = 80;

export const commitName = (commit: Diagnosis["commit"]): Phrase =>
  commit
    ? say`commit ${code(commit.id)} of ${commit.date} (${{ value: `"${cut(commit.subject, MAX_SUBJECT)}"` }})`
    : say`a commit`;

const UNAPPLIED = say`a merged change was never applied (apply the base first)`;
const OTHER_BRANCH = say`a change was applied from another branch (merge that branch first)`;
const NOT_KEPT = say`remove the argument or add it to ${code("ignore_changes")}`;

export function diagnosisText({ kind, commit, name = "" }: Diagnosis, { edited }: Cause): Phrase {
  switch (kind) {
    case "behind-base":
      return say`This branch lacks ${commitName(commit)} of its base, and would undo it. Rebase, and plan again.`;
    case "unapplied":
      return say`It comes from ${commitName(commit)}, which was merged and is not applied yet. Apply the base first, or check that you want it now.`;
    case "moved-on":
      return say`${edited === undefined && "Unless this reference is new, "}${code(name)} has changed since the last apply of what reads it, although that resource has no change in this plan. If both values name the same object, add the argument to ${code("ignore_changes")}.`;
    case "machine":
      return say`The value is made from ${code(name)}, so it depends on the folder in which Terraform runs, and comes back in each new checkout. Use a relative path, such as one from ${code("path.module")}.`;
    case "never-kept":
      return say`The last apply set this value, and the plan sets it again: the cloud does not keep it, or something puts it back. To stop that, ${NOT_KEPT}.`;
    case "no-value":
      return say`Either the cloud does not keep this value, and it comes back in every plan (${NOT_KEPT}), or ${UNAPPLIED}. With ${code("--since")} and ${code("--applied")}, whyplan can tell which.`;
    case "other-value":
      return say`Either ${UNAPPLIED}, or ${OTHER_BRANCH}, or the cloud rewrites the value in every apply (write it as the cloud returns it).`;
    case "existence":
      return say`Either ${UNAPPLIED}, or ${OTHER_BRANCH}.`;
  }
}
