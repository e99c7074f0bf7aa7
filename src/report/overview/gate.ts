// What a team's settings did to a review, in words.

import type { Finding } from "../../model/finding.ts";
import type { FailOn, Gate, Remark } from "../../model/gate.ts";
import type { Review } from "../../model/review.ts";
import type { Notice, Phrase } from "../answers.ts";
import { quotation } from "../findings/settings.ts";
import { code, say } from "../phrase.ts";

export function failsAt(failOn: FailOn | undefined, severity: Finding["severity"]): boolean {
  return !!failOn && (severity === "danger" || severity === failOn);
}

function acceptanceIn({ file }: Gate, { rule = "", stack, type, address, line }: Remark): Phrase {
  const scope = address ?? type;
  return say`${code(rule)} at ${scope ? code(scope) : "every address"}${stack && say` in ${code(stack)}`} (${code(`${file}:${line}`)})`;
}

/** A run on one stack of many has entries for the others, so only a protection that misses its own stack is a warning. */
function unmatched({ file }: Gate, { setting = "", stack, type, address, line, reason }: Remark): Notice {
  const scope = reason === "stack" ? stack : [type, address].filter(Boolean).join(" ");
  return {
    severity: setting === "protect" && reason !== "stack" ? "warning" : "note",
    text: say`The ${code(setting)} entry for ${code(scope ?? "")} (${code(`${file}:${line}`)}) matches nothing: this review has no such ${reason === "stack" ? "stack" : "resource"}.`,
  };
}

function noticeOf(gate: Gate, remark: Remark): Notice {
  const { kind, reason = "", until } = remark;
  const file = code(gate.file ?? "");
  const acceptance = acceptanceIn(gate, remark);
  const warning = (text: Phrase): Notice => ({ severity: "warning", text });
  switch (kind) {
    case "added":
      return warning(
        say`${{ strong: "This pull request accepts" }} ${acceptance}, ${until ? say`until ${code(until)}` : "with no end date"}: ${quotation(reason)}`,
      );
    case "ended":
      return warning(say`The acceptance of ${acceptance} ended on ${code(until ?? "")}, and no longer applies.`);
    case "unused":
      if (remark.setting) return unmatched(gate, remark);
      return { severity: "note", text: say`The acceptance of ${acceptance} matches no finding.` };
    case "loosened":
      return warning(
        say`${{ strong: "This pull request loosens" }} ${code(remark.setting ?? "")} in ${file}. The base's setting still applies until it is merged.`,
      );
    case "base-unreadable":
      return { severity: "danger", text: say`The base's ${file} could not be read, so the gate fails. ${reason}` };
  }
}

export function gateNotices({ detail: { gate } }: Review): Notice[] {
  return gate?.remarks.map((remark) => noticeOf(gate, remark)) ?? [];
}
