// What a team's settings did to one finding, in words.

import type { Finding } from "../../model/finding.ts";
import { cut } from "../../query/values/value-text.ts";
import type { Phrase, Span } from "../answers.ts";
import { code, say } from "../phrase.ts";

const MAX_REASON = 300;

/** A reason from the settings file, which a pull request can write. */
export const quotation = (reason: string): Span => ({ value: `"${cut(reason, MAX_REASON)}"` });

/** Follows a finding's text. */
export function settingsSentence({ severity, detail: { acceptance, usualSeverity } }: Finding): Phrase {
  const changed = usualSeverity && say` The team's settings make this a ${severity}, not a ${usualSeverity}.`;
  const accepted =
    acceptance &&
    say` Accepted${acceptance.until && say` until ${code(acceptance.until)}`}: ${quotation(acceptance.reason)}`;
  return say`${changed}${accepted}`;
}
