import type { Guard, Outcome, Protection } from "../../model/protection.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";

const CLAUSES: Record<Guard, Partial<Record<Outcome, string>>> = {
  "deletion-protection": {
    refused: "Deletion protection is on, so the delete will fail",
    unprotected: "Deletion protection is off",
  },
  "force-destroy": {
    unprotected: "Its contents are deleted by force",
    "refused-unless-empty": "The delete fails unless it is empty",
  },
  "retention-lock": {
    "refused-unless-empty": "Its retention is locked, so the delete fails while it retains anything",
  },
  "final-snapshot": {
    recoverable: "A final snapshot is taken",
    unprotected: "No final snapshot is taken",
    refused: "The final snapshot has no name, so the provider refuses the delete",
  },
  "final-backup": { recoverable: "A final backup is taken", unprotected: "No final backup is taken" },
  "automated-backups": {
    unprotected: "Its automated backups are deleted with it",
    recoverable: "Its backups are kept",
  },
  "point-in-time": {
    recoverable: "Point-in-time recovery is on, so a backup is kept for 35 days",
    unprotected: "Point-in-time recovery is off",
  },
  "purge-protection": {
    recoverable: "Purge protection is on, so it can be recovered during its retention period",
    unprotected: "Purge protection is off, so the provider may purge it permanently",
  },
  "recovery-window": {
    recoverable: "It can be restored during its recovery window, and its name stays taken until then",
    unprotected: "It has no recovery window, so it is gone at once",
  },
  "waiting-period": {
    recoverable: "It stops working at once, but the delete can be cancelled during its waiting period",
  },
  "reclaim-policy": { kept: "The storage behind it is retained" },
  copy: { kept: "It only copies or shows data that is held elsewhere" },
  "provider-feature": {
    refused: "By default the provider refuses to delete it",
    "refused-unless-empty": "By default the provider refuses the delete unless it is empty",
    unprotected: "The provider is set to delete it with all that it holds",
  },
  policy: {
    refused: "It is set to refuse, so the delete will fail",
    kept: "The real object is kept, and only forgotten",
  },
};

export function protectionSentence({ attribute, guard, outcome }: Protection): Phrase {
  const clause = CLAUSES[guard][outcome];
  return clause ? say`${clause} (${code(attribute)}).` : say`See ${code(attribute)}.`;
}
