import { looksGenerated, type Vocabulary } from "../model/printable/words.ts";
import { SENSITIVE_TEXT } from "../model/shown.ts";
import { looksRandom } from "./credentials.ts";
import type { Masker } from "./masker.ts";

/** How `local-exec` starts to quote its command, up to the end of the program's name. */
const COMMAND = /Error running command '(?:[\w./-]{1,100}(?=[\s']))?/;

/** Makes an error of apply safe for a Review. No plan prints a provisioner's command, or what is made during apply. */
export function safeError(text: string, masker: Masker, printed: Vocabulary): string {
  const masked = masker.text(text);
  const start = COMMAND.exec(masked);
  const isSecret = start ? looksGenerated : looksRandom;
  const withoutGenerated = (part: string): string =>
    part.replace(/[A-Za-z\d]+/g, (word) => (isSecret(word) && printed.text(word) !== word ? SENSITIVE_TEXT : word));
  if (!start) return withoutGenerated(masked);
  const from = start.index + start[0].length;
  const ending = masked.slice(from).search(/': (exit status|signal|exec|fork)\b/);
  const to = ending < 0 ? masked.length : from + ending;
  return withoutGenerated(masked.slice(0, from) + printed.text(masked.slice(from, to)) + masked.slice(to));
}
