import { blockOf } from "../../model/address.ts";
import type { Phrase } from "../answers.ts";
import { code, listOf, say } from "../phrase.ts";
import type { Fix, Fold, Wording } from "./fold.ts";
import { targetsFirst } from "./paste.ts";
import { installedCall } from "./placement.ts";

/** The permanent fix. In an installed module, only the inputs are the user's to change. */
function lastingFix({ stack, other, detail: { wait, paths, written }, ownPart }: Fold<"unknown-keys">): Phrase {
  const installed = installedCall(stack, other.address);
  if (wait && installed && (!wait.call || wait.call.startsWith(`${installed}.`)))
    return say`That ${code("depends_on")} is inside the installed ${code(installed)}, so removing it belongs upstream.`;
  if (wait)
    return say`Remove ${code(wait.entry)} from the ${code("depends_on")} of ${wait.call ? code(wait.call) : other.name}, and pass the value that is needed instead.`;
  if (written?.installed)
    return say`Give the module an input that is known while planning, such as a map with fixed keys. If it has none, that belongs upstream.`;
  return paths?.[0]?.[0] === "for_each"
    ? say`Make the keys of ${ownPart} from values that are written in the configuration, and use the unknown only in the map's values.`
    : say`Work ${ownPart} out from values that are written in the configuration, such as a separate true or false input.`;
}

function fixOf(fold: Fold<"unknown-keys">): Fix {
  return {
    text: say`${lastingFix(fold)} To get past it this once, apply what the value waits for first:`,
    code: targetsFirst(fold.stack, [fold.other.address], "plan"),
  };
}

export const unknownKeys: Wording<"unknown-keys"> = {
  alike: ({ address }) => [blockOf(address)],
  word(fold) {
    const { own, other, detail, ownPart, subject, probably, andTheRest } = fold;
    const { at, through = [] } = detail.written ?? {};
    const source = other.dot(detail.other?.path);
    const route = through.length > 0 && say`, through ${listOf(through.map((name) => code(name)))}`;
    const holder = detail.wait?.call ? code(detail.wait.call) : "the data source";
    const why = detail.wait
      ? say`That read waits for apply, because the ${code("depends_on")} of ${holder} names ${code(detail.wait.entry)}, which has a change pending.`
      : detail.variant === "deferred"
        ? say`That read waits for apply.`
        : say`That is not known until ${other.name} ${other.fate}.`;
    return {
      title: say`Planning ${probably}failed because ${ownPart} of ${subject} is unknown`,
      text: say`The ${ownPart} of ${own.name}${at && say` (${code(at)})`} takes ${source}${route}. ${why}${andTheRest}`,
      steps: [
        ...other.why(),
        fold.step(say`The ${ownPart} of ${own.name} takes ${source}${route}.`),
        fold.step(say`A plan must name every instance, so planning stops here.`),
      ],
      fix: fixOf(fold),
    };
  },
};
