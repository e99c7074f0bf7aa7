import { formatPath } from "../../model/path.ts";
import { isUnknown } from "../../model/shown-shape.ts";
import { decides } from "../../query/chain.ts";
import { differencesAt } from "../../query/instance-differences.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Span, Step } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { leading, remarkOn, sidesOf } from "./change.ts";
import { hiddenClause, isLineGuessed } from "./doubt.ts";
import { attribute, excerptAt, fateOf, nameOf, pathSuffix, withoutModule } from "./names.ts";
import type { Passage } from "./passage.ts";
import { installerOf } from "./places.ts";
import { isAlike, rootSentence } from "./root.ts";

/** The instance that the chain came through, or else the first that the link reads. */
export function sourceInstance({ stack, link, previous }: Passage): number | undefined {
  const instances = stack.detail.sources[link.source ?? -1]?.instances ?? [];
  return previous && instances.includes(previous.to) ? previous.to : instances[0];
}

function sourceName(passage: Passage, withPath = true): Span {
  const { stack, link, module } = passage;
  const source = stack.detail.sources[link.source ?? -1];
  const instance = sourceInstance(passage);
  if (!source || instance === undefined) return "another resource";
  const path = withPath ? source.path : [];
  if (source.instances.length === 1 || !withPath) return nameOf(stack, instance, module, path);
  return code(`${withoutModule(indexOf(stack).blockOf(instance), module)}[*]${pathSuffix(path)}`, instance);
}

/** The start of a sentence about one attribute. It claims the action only when this link is the reason for it. */
function subject({ link, target, name, arrives }: Passage): Phrase {
  const into = link.into.length > 0 ? attribute(link.into) : undefined;
  if (arrives) return say`${into ?? "It"}`;
  const reason = target.action !== "no-op" && (decides(link) || target.action !== "replace");
  if (reason) return say`${name} ${fateOf(target)}: ${into ? say`its ${into}` : "it"}`;
  return into ? say`In ${name}, ${into}` : say`${name}`;
}

function valueSentence(passage: Passage): Phrase {
  const { link, target, probably } = passage;
  const lead = leading(differencesAt(target, link.into));
  const takes = say`${subject(passage)} ${probably}takes ${sourceName(passage)}`;
  const plain =
    lead?.more === 0 && !remarkOn(lead.first) && !isUnknown(lead.first.after) && lead.first.before !== undefined;
  if (!plain) return say`${takes}, which changes.`;
  const [before, after] = sidesOf(lead.first);
  const part = lead.first.path.length !== link.into.length && say`${attribute(lead.first.path)} `;
  return say`${takes}, so ${part || "it "}goes from ${before} to ${after}.`;
}

function unknownSentence(passage: Passage): Phrase {
  const { stack, link, previous, probably } = passage;
  const from = sourceInstance(passage) ?? -1;
  const path = stack.detail.sources[link.source ?? -1]?.path ?? [];
  const afterRead = previous?.to === from && stack.instances[from]?.action === "read" && passage.arrives;
  const takes =
    afterRead && path.length > 0
      ? say`${attribute(path)} from that read, so it is unknown`
      : path.length > 0
        ? say`${sourceName(passage)}, which is unknown until apply`
        : say`an unknown from ${sourceName(passage)}`;
  const found = link.edit === "found" && " Behind that unknown, whyplan worked out a real change too.";
  return say`${subject(passage)} ${probably}takes ${takes}.${found}`;
}

function keysSentence(passage: Passage): Phrase {
  const { link, target, name, probably } = passage;
  if (link.into.length > 0)
    return say`${subject(passage)} ${probably}takes ${sourceName(passage)}, whose instances are added or removed.`;
  return say`${name} ${probably}takes its ${code("count")} or keys from ${sourceName(passage)}, so it ${fateOf(target)}.`;
}

function waitSentence(passage: Passage): Phrase {
  const { stack, link, previous, name, probably } = passage;
  const from = sourceInstance(passage);
  const pending = previous && previous.to === from ? "it" : sourceName(passage, false);
  const named = say`${sourceName(passage, false)}, which ${fateOf(stack.instances[from ?? -1])}`;
  switch (link.wait) {
    case "module-depends_on":
      return say`${link.waiter ? code(link.waiter) : "Its module"} ${probably}waits for ${pending}, so ${name} is not read until apply.`;
    case "depends_on":
      return say`${name} ${probably}waits for ${pending} through ${code("depends_on")}, so it is not read until apply.`;
    case "reference":
      return say`${name} ${probably}refers to ${named}. That reference defers the read until apply, even if the value is known.`;
    case "condition":
      return say`${name} has a precondition or postcondition, so it ${probably}waits for ${sourceName(passage, false)} and is not read until apply.`;
    case undefined:
      return say`${name} ${probably}waits for ${pending}, so it is not read until apply.`;
  }
}

function sentenceOf(passage: Passage): Phrase {
  const { stack, link, cause, target, name, arrives, probably } = passage;
  switch (link.kind) {
    case "root":
      return cause ? rootSentence(passage, cause) : say`${name} ${fateOf(target)}.`;
    case "value":
      return valueSentence(passage);
    case "unknown":
      return unknownSentence(passage);
    case "keys":
      return keysSentence(passage);
    case "wait":
      return waitSentence(passage);
    case "trigger":
      return say`${arrives ? "Its" : say`${name} is replaced: its`} ${code("replace_triggered_by")} ${probably}names ${sourceName(passage)}.`;
    case "same": {
      const fate = fateOf(stack.instances[sourceInstance(passage) ?? -1]);
      return say`${subject(passage)} ${probably}takes ${sourceName(passage)}, which stays the same although that resource ${fate}.`;
    }
    case "ignored":
      return say`${subject(passage)} ${probably}takes ${sourceName(passage)}, which changes, but ${code("ignore_changes")} ${probably}covers it.`;
  }
}

type Passes = NonNullable<Step["passes"]>;

/** Without a line to look at, these names lead the reader nowhere. */
const SAYS_LITTLE = /^(?:each|count)\.|^module\.[\w-]+$/;

/** A hop's excerpt is the line that refers to it, and so the line that sets the name after it. */
function passesOf({ stack, link, route }: Passage, withOwnLine: boolean): Step["passes"] {
  const names = [...route.slice(1).map((hop) => hop.name), ...(withOwnLine ? [formatPath(link.into.slice(0, 1))] : [])];
  const passes = names
    .map((name, at) => ({ name, excerpt: excerptAt(stack, route[at]?.excerpt) }))
    .filter(({ name, excerpt }) => name && (excerpt || !SAYS_LITTLE.test(name)));
  const folded = withInstalledFolded(passes);
  return folded.some(({ name, excerpt }) => excerpt || !SAYS_LITTLE.test(name)) ? folded : undefined;
}

/** Nobody edits an installed module, so the way through one is a single step. */
function withInstalledFolded(passes: Passes): Passes {
  const moduleAt = (at: number): string | undefined => installerOf(passes[at]?.excerpt?.file ?? "");
  return passes.flatMap((pass, at) => {
    const module = moduleAt(at);
    return !module ? [pass] : module === moduleAt(at - 1) ? [] : [{ name: module }];
  });
}

/** One link as one numbered step. */
export function stepOf(passage: Passage): Step {
  const { stack, link, cause, route } = passage;
  const ownLine = excerptAt(stack, route.at(-1)?.excerpt);
  const block = (): number | undefined => stack.detail.blocks[indexOf(stack).blockOf(link.to)]?.excerpt;
  const start = link.kind === "root" ? excerptAt(stack, isAlike(passage) ? block() : cause?.detail.excerpt) : undefined;
  const elsewhere = start && ownLine && (start.file !== ownLine.file || start.line !== ownLine.line);
  const isGuess = link.evidence !== "inferred" && !!start && !!cause && isLineGuessed(cause, start.file);
  return {
    text: say`${sentenceOf(passage)}${hiddenClause(link)}${isGuess && " The line is a guess."}`,
    evidence: isGuess ? "inferred" : link.evidence,
    excerpt: start ?? ownLine,
    passes: passesOf(passage, elsewhere === true),
    instance: link.to,
  };
}
