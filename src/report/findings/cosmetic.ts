import { blockOf, quoteHcl } from "../../model/address.ts";
import { hclPath } from "../../model/path.ts";
import { entriesOf, isMarker, SENSITIVE_TEXT, type Shown, shownAt } from "../../model/shown.ts";
import { listOf, say } from "../phrase.ts";
import { attributes, type Fix, type Fold, typeAt, type Wording } from "./fold.ts";
import { inBlock } from "./paste.ts";
import { callerInput, installedCall } from "./placement.ts";

const MAX_PASTED = 2_000;
const KINDS = new Map([
  ["order", "order"],
  ["layout", "the layout of JSON"],
  ["white-space", "white space"],
  ["case", "letter case"],
  ["empty", "null against empty"],
  ["sensitivity", "sensitivity"],
]);

const assignment = (name: string, value: string | undefined): string | undefined => value && `${name} = ${value}`;

/** Nothing where a part is masked, or is a list of objects, which may have to be written as blocks. */
function literal(value: Shown | undefined): string | undefined {
  if (value === undefined || isMarker(value)) return undefined;
  if (typeof value === "string")
    return value.includes(SENSITIVE_TEXT) || value.includes("(hidden)") ? undefined : quoteHcl(value);
  if (value === null || typeof value !== "object") return String(value);
  const isList = Array.isArray(value);
  const parts = isList
    ? value.map((item) => (typeof item === "object" ? undefined : literal(item)))
    : entriesOf(value).map(([key, part]) => assignment(quoteHcl(key), literal(part)));
  if (parts.includes(undefined)) return undefined;
  return isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
}

function fixOf({ stack, own, detail, count }: Fold): Fix {
  if (detail.variant === "sensitivity")
    return { text: say`Apply it: that changes only what the state marks as sensitive.` };
  const text = say`If the difference is not intended, or comes back after each apply, write the value exactly as it is in the state.`;
  if (installedCall(stack, own.address))
    return { text: say`${text} Do that in ${callerInput(own, detail.paths?.[0])}, or else upstream in the module.` };
  const lines = (detail.paths ?? []).map((path) => {
    const value = literal(shownAt(own.instance?.detail.before, path));
    // An empty list may stand for blocks.
    return value === "[]" ? undefined : assignment(hclPath(path), value);
  });
  const isPlain = count === 1 && blockOf(own.address) === own.address && !lines.includes(undefined);
  const pasted = [inBlock(stack, own.address), ...lines].join("\n");
  return { text, code: isPlain && pasted.length <= MAX_PASTED ? pasted : undefined };
}

export const cosmetic: Wording = {
  alike: ({ address, detail }) => [typeAt(address), detail.variant, detail.paths],
  alikeUnderOneCause: ({ detail }) => [detail.variant],
  word(fold) {
    const { own, detail, subject } = fold;
    const kinds = listOf(
      (detail.variant ?? "").split(" ").flatMap((kind) => KINDS.get(kind) ?? []),
      KINDS.size,
    );
    const verb = own.instance?.action === "replace" ? "replaced" : "updated";
    return {
      title: say`${subject} ${fold.byNumber("is", "are")} ${verb} only for ${kinds}`,
      text: say`${attributes(detail.paths)}${fold.count > 1 && say` of ${own.name}`} ${detail.paths?.length === 1 ? "differs" : "differ"} in nothing else.${fold.andTheRest}`,
      steps: own.why(),
      fix: fixOf(fold),
    };
  },
};
