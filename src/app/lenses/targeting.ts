import { isChange } from "../../query/actions.ts";
import { scopeScene } from "../../query/graph/lens-scenes.ts";
import { dependenciesScene } from "../../query/graph/scenes.ts";
import { instancesWhere } from "../../query/lenses/blocks.ts";
import { scopeOf } from "../../query/lenses/scope.ts";
import { targetedOf } from "../../query/lenses/targeted.ts";
import { causeTargetsSections } from "../../report/lenses/cause-targets.ts";
import { listed, section } from "../../report/lenses/lens-report.ts";
import { scopeNote } from "../../report/lenses/notes.ts";
import { targetedReport } from "../../report/lenses/targeted.ts";
import { whatIfCards, whatIfReport } from "../../report/lenses/what-if.ts";
import { stackNotices } from "../../report/overview/notices.ts";
import { causesLens } from "./causes.ts";
import type { Lens, LensAnswer, LensContext } from "./lens.ts";
import { answerFrom } from "./reported.ts";

function whatIfAnswer(context: LensContext): LensAnswer {
  const { stack, whatIf } = context;
  const scope = scopeOf(stack, whatIf);
  const report = whatIfReport(stack, scope);
  const sections = [...causeTargetsSections(stack, whatIf), ...report.sections];
  const answer = answerFrom(
    context,
    { ...report, sections },
    report.brief.map((text) => ({ severity: "warning", text })),
  );
  return { ...answer, findings: whatIfCards(stack, scope) };
}

export const targetingLens: Lens = {
  id: "targeting",
  name: "Targeting",
  empty: "resources",
  appliesTo: causesLens.appliesTo,
  count: () => undefined,
  answer(context) {
    if (context.whatIf.addresses.length > 0) return { ...whatIfAnswer(context), offersWhatIf: true };
    // The notice that the plan is targeted would say the same as the answer.
    const grave = stackNotices(context.stack).filter(({ severity }) => severity === "danger");
    const { stack } = context;
    if (stack.targeting) return answerFrom(context, targetedReport(stack), grave);
    const hint = ["Select one here or in the graph, then target it."];
    const sections = section("Changes to pick from", listed(stack, hint, instancesWhere(stack, isChange)));
    return { ...answerFrom(context, { ...targetedReport(stack), sections }), offersWhatIf: true };
  },
  scene({ stack, only, whatIf }) {
    if (whatIf.addresses.length > 0) return scopeScene(stack, scopeOf(stack, whatIf), only);
    const targeted = targetedOf(stack);
    return targeted ? scopeScene(stack, targeted, only, targeted.stale) : dependenciesScene(stack, only);
  },
  chain: () => [],
  note({ stack, whatIf }, instance) {
    const scope = whatIf.addresses.length > 0 ? scopeOf(stack, whatIf) : targetedOf(stack);
    return scope ? scopeNote(stack, scope, instance) : [];
  },
};
