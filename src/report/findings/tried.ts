// Puts a fix's patch, and what was predicted with it, in the place of a rule's general advice.
import type { Finding } from "../../model/finding.ts";
import { type Fix, type FixKind, isOffered } from "../../model/fix.ts";
import type { Stack } from "../../model/review.ts";
import type { FindingCard, Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";

const [DEPENDS_ON, CREATE_FIRST] = [code("depends_on"), code("create_before_destroy")];

/** Where the patch is not what the rule's own words describe. */
const PATCHES: Partial<Record<FixKind, Phrase>> = {
  moved: say`If it is the same thing, tell Terraform with a ${code("moved")} block.`,
  for_each: say`Use ${code("for_each")} in place of ${code("count")}, and move each object to its item's key.`,
  depends_on: say`If the read does not need the change, take ${DEPENDS_ON} off the data source, and let what uses the result wait instead.`,
  wait_for: say`In place of ${DEPENDS_ON} on the module call, pass the dependency in. The module's resources still wait for it, and its data sources no longer do.`,
  "module-depends_on": say`Take ${DEPENDS_ON} off the module call. If something inside must wait, pass it an attribute as an input: a reference keeps the order.`,
  "generated-name": say`Let the provider make up the name, so that with ${CREATE_FIRST} old and new can exist side by side. Check first that nothing outside relies on the old name.`,
};

const fixOfFinding = (stack: Stack, { detail }: Finding): Fix | undefined =>
  detail.fix === undefined ? undefined : stack.detail.fixes?.find(({ id }) => id === detail.fix);

/** "With this fix: 0 to add, 1 to change, 0 to destroy." */
export function outcomeOf(
  { verdict, summary, address }: Pick<Fix, "verdict" | "summary" | "address">,
  subject = "this fix",
): Phrase {
  const counts = summary && say`${summary.add} to add, ${summary.change} to change, ${summary.destroy} to destroy.`;
  if (verdict !== "unsure") return say`With ${subject}: ${counts}`;
  return say`With ${subject}, probably: ${counts} whyplan is not sure about ${code(address ?? "")}.`;
}

/** Why a patch is not offered. */
export function refusalOf({ kind, verdict, address = "", rule = "" }: Fix): Phrase {
  if (verdict === "not-tried")
    return say`This fix was not tried, to keep the review fast. ${code("whyplan fix")} tries it and prints the patch.`;
  const name =
    kind === "generated-name" ? CREATE_FIRST : kind.endsWith("_for") ? DEPENDS_ON : code(kind.replace("module-", ""));
  const outcome =
    verdict === "destroys"
      ? say`it would destroy ${code(address)}`
      : verdict === "fails"
        ? say`the plan would fail at ${code(address)}`
        : verdict === "raises-finding"
          ? say`it would raise ${code(rule)} at ${code(address)}`
          : say`the problem would remain`;
  return say`whyplan tried a patch to ${name} alone, and does not offer it: ${outcome}.`;
}

export function withTrial(stack: Stack, finding: Finding, advice: FindingCard["fix"]): FindingCard["fix"] {
  const fix = fixOfFinding(stack, finding);
  if (!fix) return advice;
  if (!isOffered(fix.verdict))
    return {
      text: advice?.text ?? [],
      code: fix.verdict === "not-tried" ? advice?.code : undefined,
      untried: fix.verdict === "not-tried" ? fix.id : undefined,
      result: refusalOf(fix),
    };
  const command = `whyplan fix PLAN${fix.isChoice ? ` --rule ${finding.rule}` : ""} --write`;
  return {
    id: fix.id,
    text: PATCHES[fix.kind] ?? advice?.text ?? [],
    patch: fix.patch,
    result: stack.predicted ? outcomeOf(fix) : say`${outcomeOf(fix)} ${code(command)} applies it.`,
  };
}

/** One patch may end the findings of several cards. Only the first shows it. */
export function withEachPatchOnce(cards: FindingCard[]): FindingCard[] {
  const shown = new Set<string>();
  return cards.map((card) => {
    const id = card.fix?.id;
    if (id === undefined || shown.size < shown.add(id).size) return card;
    const first = cards.find(({ fix }) => fix?.id === id);
    return { ...card, fix: { id, text: say`The patch for “${first?.title}” fixes this too.` } };
  });
}
