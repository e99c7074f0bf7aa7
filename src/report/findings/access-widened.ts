import type { WideningKind } from "../../model/finding.ts";
import type { Phrase } from "../answers.ts";
import { code, listOf, say } from "../phrase.ts";
import { shownPath } from "../sentences/places.ts";
import { type Fix, type Fold, typeAt, type Wording } from "./fold.ts";
import { callerInput, installedCall } from "./placement.ts";

interface Words {
  /** Follows the resource's name. `s` ends a verb for one resource, and is empty for several. */
  does(s: string, opened: Phrase | undefined): Phrase;
  means: string;
  cure: string;
}

const WORDS: Record<WideningKind, Words> = {
  world: {
    does: (s, ports) => say`open${s} ${ports ?? "ports"} to the whole internet`,
    means: "After apply, this rule lets any address connect.",
    cure: "limit the source to the ranges that need it",
  },
  ports: {
    does: (s, ports) => say`open${s} more ports${ports && say`: ${ports}`}`,
    means: "The same source can reach more ports than before.",
    cure: "list only the ports that are needed",
  },
  principal: {
    does: (s) => say`grant${s} access to anyone`,
    means: "The grant is no longer limited to named accounts. Only its conditions, if it has any, keep others out.",
    cure: "name who needs the access, or add a condition",
  },
  action: {
    does: (s, actions) => say`gain${s} ${actions ? say`the wildcard ${actions}` : "a wildcard action"}`,
    means: "It allows every action that matches, also those that the cloud adds later.",
    cure: "list the actions that are needed",
  },
  resource: {
    does: (s) => say`gain${s} a wildcard resource`,
    means: "Its actions apply to every resource that matches, also those made later.",
    cure: "list the resources that are needed",
  },
  condition: {
    does: (s, keys) => say`lose${s} ${keys ? say`the condition on ${keys}` : "a condition"}`,
    means: "What was allowed only under that condition is now allowed without it.",
    cure: "put the condition back",
  },
  deny: {
    does: (s) => say`lose${s} a deny`,
    means: "What it forbade is allowed wherever another policy allows it.",
    cure: "put the deny back",
  },
  public: {
    does: (s, setting) => say`make${s} something public${setting && say`, through ${setting}`}`,
    means: "After apply, it is open to people outside your account or network.",
    cure: "undo the setting",
  },
  unblocked: {
    does: (s, settings) => say`lift${s} a block on public access${settings && say`: ${settings}`}`,
    means: "This alone may not make it public, but it no longer stops a grant or rule that does.",
    cure: "keep the block",
  },
  member: {
    does: (s, name) =>
      say`let${s} someone new into ${name ? say`${name}, which is for administrators` : "an administrators' group or role"}`,
    means: "Whoever has that group or role may do almost anything.",
    cure: "use a group or role with only what is needed",
  },
  admin: {
    does: (s, role) => say`grant${s} ${role ?? "an administrator's role"}`,
    means: "That role may do almost anything.",
    cure: "grant a role with only what is needed",
  },
};

const wordsOf = ({ detail }: Fold<"access-widened">): Words =>
  Object.entries(WORDS).find(([kind]) => kind === detail.variant)?.[1] ?? WORDS.public;

function openedIn({ detail: { opened, variant } }: Fold<"access-widened">): Phrase | undefined {
  const texts = Array.isArray(opened) ? opened.filter((text) => typeof text === "string") : [];
  const arePorts = variant === "world" || variant === "ports";
  const isNameless = variant === "condition" && texts[0] === "condition";
  return texts.length > 0 && !isNameless ? listOf(texts.map((text) => (arePorts ? text : code(text)))) : undefined;
}

function fixOf(fold: Fold<"access-widened">): Fix {
  const { stack, own, detail } = fold;
  const where = installedCall(stack, own.address) && say`, in ${callerInput(own, detail.paths?.[0])}`;
  return { text: say`If this is intended, accept the finding with a reason. If not, ${wordsOf(fold).cure}${where}.` };
}

export const accessWidened: Wording<"access-widened"> = {
  alike: ({ address, detail }) => [typeAt(address), detail.variant, detail.opened],
  word(fold) {
    const { own, detail, subject, probably } = fold;
    const [path] = detail.paths ?? [];
    const { does, means } = wordsOf(fold);
    const opened = openedIn(fold);
    const place = detail.line && say` (${code(`${shownPath(fold.stack, detail.line.file)}:${detail.line.line}`)})`;
    const isMember = detail.variant === "member";
    const where = isMember
      ? say`${own.name} ${own.fate}.`
      : path
        ? say`The change is in ${fold.ownPart} of ${own.name}${place}.`
        : say`${own.name} ${own.fate}, and what it protects stays.`;
    const hidden = isMember
      ? detail.evidence === "inferred" && " Only its name says that it is for administrators."
      : detail.evidence !== "stated" && " The plan shows the new value as unknown, and whyplan worked it out.";
    return {
      title: say`${subject} ${probably}${does(fold.byNumber("s", ""), opened)}`,
      text: say`${means} ${where}${hidden}${fold.andTheRest}`,
      steps: own.whyAt(path),
      fix: fixOf(fold),
    };
  },
};
