import type { ReactNode } from "react";
import { formatKey, parseAddress } from "../../model/address.ts";
import type { FindingCard, Span } from "../../report/answers.ts";
import { plainText, spanText, visible } from "../../report/phrase.ts";
import { Icon } from "../ui/Icon.tsx";

const GENERIC_NAMES = new Set(["this", "main", "default"]);

/** An address is cut down to its most telling part, so that the line has room for what happens. */
function shortText(span: Span): string {
  const resource = typeof span === "object" && "code" in span ? parseAddress(span.code)?.resource : undefined;
  if (!resource) return spanText(span);
  const { type, name, key } = resource;
  const isTelling = (word: string): boolean => word.length > 3 && !GENERIC_NAMES.has(word);
  if (typeof key === "string" && isTelling(key)) return key;
  return `${isTelling(name) ? "" : `${type.replace(/^[^_]*_/, "")}.`}${name}${formatKey(key)}`;
}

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
