import type { ReactNode } from "react";
import type { FindingCard } from "../../report/answers.ts";
import { plainText, visible } from "../../report/phrase.ts";
import { shortText } from "../../report/sentences/short.ts";
import { Icon } from "../ui/Icon.tsx";

/** A finding that is not opened yet. */
export function FindingLine({ finding, open }: { finding: FindingCard; open(): void }): ReactNode {
  const { severity, accepted, title } = finding;
  const whole = `${accepted ? `Accepted ${severity}` : severity}: ${visible(plainText(title))}`;
  return (
    <button
      type="button"
      aria-expanded={false}
      aria-label={whole}
      title={whole}
      data-tone={accepted ? "accepted" : severity}
      className="flex h-6.5 w-full items-center gap-1.5 rounded-lg bg-tone-soft pr-1.5 pl-2 text-left text-xs hover:ring-1 hover:ring-tone"
      onClick={open}
    >
      <Icon name={accepted ? "check" : severity === "note" ? "info" : "warning"} className="text-tone-ink" />
      <span className={`flex-1 truncate ${severity === "danger" && !accepted ? "font-semibold" : ""}`}>
        {visible(title.map(shortText).join(""))}
      </span>
    </button>
  );
}
