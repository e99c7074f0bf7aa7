import { groupBy } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { isChange, shownAction } from "../../query/actions.ts";
import { effectsOf } from "../../query/chain.ts";
import { diffOf } from "../../query/diff.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Chain, Explanation, Phrase, Step } from "../answers.ts";
import { causesOf, chainOf } from "../causes/chains.ts";
import { findingCardsAt } from "../findings/index.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { appliedText } from "../progress/applied.ts";
import { rowsOf } from "../rows.ts";
import { mannerOf, reasonOf } from "../sentences/action.ts";
import { guessCaveat, hiddenEditCaveat } from "../sentences/doubt.ts";
import { stepOf } from "../sentences/link.ts";
import { moduleOf, withoutModule } from "../sentences/names.ts";
import { passageOf } from "../sentences/passage.ts";
import { doubtText } from "../sentences/unsure.ts";
import { pulledInText } from "./pulled-in.ts";

const MAX_CHAINS = 20;
const MAX_WHY_NOT = 8;
const MAX_HIDDEN_EDITS = 3;

export function explanationOf(stack: Stack, position: number): Explanation {
  const instance = stack.instances[position];
  if (!instance) throw new RangeError(`The stack has no instance ${position}.`);
  const index = indexOf(stack);
  const module = moduleOf(stack, position);
  const links = index.linksInto(position).flatMap((link) => stack.detail.links[link] ?? []);
  const causes = causesOf(stack, position);
  const chains = causes.slice(0, MAX_CHAINS).map(({ cause, last }) => chainOf(stack, position, cause, last));
  const applied = appliedText(instance);
  return {
    instance: position,
    address: instance.address,
    module,
    name: withoutModule(instance.address, module),
    action: shownAction(instance),
    manner: applied ? say`${mannerOf(stack, instance)}. ${applied}` : mannerOf(stack, instance),
    chains,
    whyNot: instance.action === "no-op" ? whyNot(stack, position, links) : [],
    caveats: caveatsOf(stack, position, links, chains, causes.length - chains.length),
    findings: findingCardsAt(stack, position),
    diff: diffOf(stack, position),
    effects: rowsOf(stack, effectsOf(stack, position)),
  };
}

function whyNot(stack: Stack, instance: number, links: Link[]): Step[] {
  const reasons = [...links.filter(({ kind }) => kind === "ignored"), ...links.filter(({ kind }) => kind === "same")];
  const steps = reasons.slice(0, MAX_WHY_NOT).flatMap((link) => {
    const passage = passageOf(stack, link, instance);
    return passage ? [stepOf(passage)] : [];
  });
  const more = reasons.length - MAX_WHY_NOT;
  return more > 0
    ? [...steps, { text: say`The same is true of ${plural(more, "more reference")}.`, evidence: "traced" }]
    : steps;
}

function caveatsOf(stack: Stack, position: number, links: Link[], chains: Chain[], moreCauses: number): Phrase[] {
  const instance = stack.instances[position] as Instance;
  const guessed = chains.some((chain) => chain.steps.some((step) => step.evidence === "inferred"));
  const hiding = groupBy(
    links.filter((link) => link.edit === "possible"),
    (link) => link.into[0],
  );
  const fields = (instance.detail.unknownFields ?? []).map((field) => code(field));
  const reason = reasonOf(instance);
  const leftOut = instance.detail.unplanned && stack.targeting?.leftOut.includes(instance.address);
  return [
    instance.detail.doubt && say`${{ strong: "This is a guess." }} ${doubtText(instance.detail.doubt)}`,
    isChange(instance) &&
      chains.length === 0 &&
      say`whyplan found no cause for this change.${reason && say` The plan says only that ${reason}.`}`,
    moreCauses > 0 && say`It has ${plural(moreCauses, "more cause")}, not shown here.`,
    guessed && guessCaveat(stack),
    ...[...hiding.values()].slice(0, MAX_HIDDEN_EDITS).map(([link]) => link && hiddenEditCaveat(stack, link)),
    pulledInText(stack, position),
    leftOut && say`This plan leaves it out, so it does not say whether it would change. Run a full plan to find out.`,
    fields.length > 0 &&
      say`The plan says more about it in ${listOf(fields)}, which this version of whyplan does not read.`,
  ].filter((caveat) => Array.isArray(caveat));
}
