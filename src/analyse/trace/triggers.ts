import { remember } from "../../model/collections.ts";
import { isManaged, type Subject } from "../estate.ts";
import { holderOf } from "../evaluate/holder.ts";
import { changeKind, type Reason, reasonFrom } from "./reason.ts";
import type { Tracing } from "./tracing.ts";

const fires = (subject: Subject): boolean => isManaged(subject) && /^(update|replace)$/.test(subject.instance.action);
const firing = new WeakMap<Subject[], Subject[]>();
const firingOf = (subjects: Subject[]): Subject[] => remember(firing, subjects, () => subjects.filter(fires));

/** Plan JSON says that a trigger fired but not which. It is a dependency in the same module, most likely an unseen one. */
function guessTriggers({ dependencies, estate }: Tracing, subject: Subject): Reason[] {
  const changedIn = (block: string): Subject[] => {
    const [sample] = estate.byBlock.get(block) ?? [];
    return sample?.module.node === subject.module.node
      ? firingOf(subject.module.blocks.get(sample.localBlock) ?? [])
      : [];
  };
  const tiers = [dependencies.recovered, dependencies.direct, dependencies.stored].map((blocks) =>
    (blocks.get(subject.block) ?? []).map(changedIn).filter((subjects) => subjects.length > 0),
  );
  return (tiers.find((tier) => tier.length > 0) ?? []).map((subjects) => {
    const source = { subjects, path: [] };
    return { kind: "trigger", to: subject, into: [], source, route: [], evidence: "inferred", hiddenBy: "lifecycle" };
  });
}

/** Which entries of `replace_triggered_by` fired. */
export function traceTriggers(tracing: Tracing, subject: Subject): Reason[] {
  const holder = holderOf(subject);
  const { instance, declaration, module } = subject;
  if (!holder || instance.action !== "replace") return [];
  if (!module.node.configuration.fromSource)
    return instance.reason === "replace_by_triggers" ? guessTriggers(tracing, subject) : [];
  return (declaration?.replaceTriggeredBy ?? []).flatMap((entry) => {
    const term = tracing.after.evaluateIn(holder, instance.key, "replace_triggered_by", entry);
    return tracing.pending.walk(term).reaches.flatMap((reach) => {
      const subjects = reach.path.length === 0 || changeKind(reach) ? firingOf(reach.subjects) : [];
      return subjects.length > 0 ? [reasonFrom({ ...reach, subjects }, "trigger", subject, [])] : [];
    });
  });
}
