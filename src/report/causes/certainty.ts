import type { Candidate, Cause } from "../../model/cause.ts";
import type { Stack } from "../../model/review.ts";
import type { CauseCard, Doubt, Notice, Phrase } from "../answers.ts";
import { code, plural, say } from "../phrase.ts";
import { placeName } from "../sentences/cause.ts";
import { excerptAt } from "../sentences/names.ts";

function candidateName(candidate: Candidate): Phrase {
  return candidate.isReference ? say`the reference to ${code(candidate.name)}` : placeName(candidate);
}

function unprovedEdit({ detail: { kind } }: Cause): Phrase {
  if (kind === "upgrade")
    return say`Not proved, because whyplan does not have the old module. For proof, add ${code("--fetch-modules")}, or ${code("--before")} with a plan saved before the upgrade.`;
  if (kind === "provider-upgrade") return say`Not proved: this is likely because no other edit explains it.`;
  return say`Not proved: whyplan could not get the old value from the earlier configuration, so something else may have changed it too.`;
}

export function doubtOf(stack: Stack, cause: Cause): Doubt | undefined {
  const { candidates = [], moreCandidates: more = 0 } = cause.detail;
  if (cause.certainty !== "likely") return undefined;
  if (candidates.length === 0)
    return cause.edited?.length ? { text: unprovedEdit(cause), candidates: [], more } : undefined;
  return {
    text: say`The likeliest of ${plural(1 + candidates.length + more, "candidate")}. It could also start at`,
    candidates: candidates.map((one) => ({ name: candidateName(one), excerpt: excerptAt(stack, one.excerpt) })),
    more,
  };
}

/** For a label. A cause that the evidence alone settles needs none. */
export function certaintyWord({ certainty, doubt }: Pick<CauseCard, "certainty" | "doubt">): string | undefined {
  if (certainty !== "likely") return certainty === "proved" ? "proved" : undefined;
  return doubt?.candidates.length ? `likely, 1 of ${1 + doubt.candidates.length + doubt.more}` : "likely";
}

/** The doubt as one sentence. */
export function doubtPhrase({ text, candidates, more }: Doubt): Phrase {
  const names = candidates.map(
    ({ name, excerpt }) => say`${name}${excerpt && say` (${code(`${excerpt.file}:${excerpt.line}`)})`}`,
  );
  const all = more > 0 ? [...names, say`${more} more`] : names;
  const listed = all.flatMap((name, at) => say`${at === 0 ? " " : at === all.length - 1 ? " or " : ", "}${name}`);
  return say`${text}${listed}${all.length > 0 && "."}`;
}

/** Says once how to turn the likely causes into proved ones. */
export function proofAdvice({ causes, detail }: Stack): Phrase | undefined {
  if (!causes.some(({ certainty, edited }) => certainty === "likely" && edited === undefined)) return undefined;
  const source = !detail.configuration.endsWith("source") && say`use the saved plan, and `;
  return say`A cause marked "likely" is a guess from the plan alone. For proof, ${source}add the earlier configuration: pass ${code("--base REF")} or ${code("--before DIR")}, or drop it on the app in a folder named ${code("before")}.`;
}

export function proofNotices(stack: Stack): Notice[] {
  const text = proofAdvice(stack);
  return text ? [{ severity: "note", text }] : [];
}
