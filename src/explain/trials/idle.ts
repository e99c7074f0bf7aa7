import type { Edit } from "../../language/edits/edit.ts";
import { isArriving, isLeaving, isManaged, isPending, type ResourceInstance } from "../../language/module-tree.ts";
import { append, unique } from "../../model/collections.ts";
import { ignoredPart } from "../../model/configuration.ts";
import type { IdleReason } from "../../model/edit.ts";
import { childOf, isEmpty, sameValue } from "../../model/value.ts";
import { checkedIdle } from "./checked-idle.ts";
import type { AllClear } from "./claims.ts";
import { givenValue } from "./effect.ts";
import type { Proof } from "./proof.ts";
import { type ConfigurationPart, repetitionsOf } from "./reach.ts";
import { isUpgrade } from "./trials.ts";

export interface IdleEdit {
  edit: Edit;
  reason: IdleReason;
  address?: string;
  argument?: string;
  /** The evidence that it changes nothing. Without it, `reason` is one of those that do not say so. */
  clear?: AllClear;
}

interface Reader {
  resources: ResourceInstance[];
  argument: string;
}

const SAMPLES_PER_BLOCK = 12;
/** Each edit that is tried costs an evaluation of what reads it. */
const MAX_TRIED_EDITS = 300;
const AT_APPLY = /^(depends_on|providers?|provisioner|connection)$/;
const SETTING =
  /^(description|validation|precondition|provisioner|connection|timeouts|sensitive|depends_on|lifecycle)$/;
/** Where readers disagree, the reason that a reviewer most needs to hear comes first. */
const PRIORITY: IdleReason[] = ["together", "unsettled", "blocks-stay", "ignored", "no-difference", "same-value"];

/** Says why an edit that no cause comes from seems to change nothing. */
class IdleEdits {
  private readonly proof: Proof;
  private readonly readers = new Map<Edit, Reader[]>();
  private readonly sizing = new Set<Edit>();
  private readonly declared = new Set<Edit>();
  private readonly inOutputs: Set<Edit>;

  constructor(proof: Proof) {
    this.proof = proof;
    for (const resources of proof.tree.byBlock.values()) this.noteBlock(resources);
    const positions = (module: string, blocks: Iterable<string>): ConfigurationPart[] =>
      Array.from(blocks, (block) => ({ module, block }));
    const editsBehind = (all: ConfigurationPart[]): Edit[] => proof.candidatesIn(proof.reach.of(all));
    for (const [module, { edits }] of proof.edits.modules) {
      const { resources, calls } = edits.current;
      const sizes = [...resources.keys(), ...Array.from(calls.keys(), (name) => `module.${name}`)];
      for (const edit of editsBehind(sizes.flatMap((block) => repetitionsOf(module, block)))) this.sizing.add(edit);
      for (const edit of editsBehind(positions(module, resources.keys()))) this.declared.add(edit);
    }
    const outputs = Array.from(proof.tree.plan.configuration.outputs.keys(), (name) => `output.${name}`);
    this.inOutputs = new Set(editsBehind(positions("", outputs)));
  }

  judge(edit: Edit, isTried: boolean): Omit<IdleEdit, "edit"> {
    const plain = this.byPlace(edit);
    if (plain) return { reason: plain };
    const readers = this.readers.get(edit) ?? [];
    if (readers.length > 0 && !isTried) return { reason: "unsettled" };
    const found = readers.flatMap(({ resources, argument }) =>
      resources.map((resource) => ({
        address: resource.instance.address,
        argument,
        reason: this.reasonAt(edit, resource, argument),
      })),
    );
    const [first] = found.sort((a, b) => PRIORITY.indexOf(a.reason) - PRIORITY.indexOf(b.reason));
    if (first && first.reason !== "same-value") return first;
    if (this.isOverridden(edit)) return { reason: "overridden" };
    if (first || this.sizing.has(edit)) return { reason: "same-value" };
    return { reason: this.inOutputs.has(edit) ? "output" : this.declared.has(edit) ? "no-instances" : "unused" };
  }

  private noteBlock(all: ResourceInstance[]): void {
    const present = all.filter((resource) => !isLeaving(resource) && !resource.instance.deposed);
    const resources = [
      ...present.filter(isPending).slice(0, SAMPLES_PER_BLOCK),
      ...present.filter((one) => !isPending(one)).slice(0, SAMPLES_PER_BLOCK),
    ];
    const [sample] = resources;
    if (!sample || this.proof.candidatesIn(this.proof.upstreamOf(sample)).length === 0) return;
    const earlier = this.proof.trials.earlier.evaluator.blockAt(sample.module, sample.localBlock)?.declaration;
    for (const argument of unique(
      [sample.declaration, earlier].flatMap((block) => [...(block?.arguments.keys() ?? [])]),
    ))
      for (const edit of this.proof.candidatesIn(this.proof.upstreamOf(sample, argument)))
        append(this.readers, edit, { resources, argument });
  }

  /** The reasons that need no evaluation. */
  private byPlace(edit: Edit): IdleReason | undefined {
    const { target, path } = edit;
    const { suspected, tree, edits } = this.proof;
    if (suspected.has(edit)) return "unsettled";
    if (edits.variables.unused.has(edit)) return edits.variables.unused.get(edit);
    const changes = (resources: ResourceInstance[] = tree.resources): boolean => resources.some(isPending);
    if (target.kind === "provider-version") return suspected.size > 0 ? "unsettled" : "same-value";
    if (target.kind !== "block") return undefined;
    // Another backend has another state, and a provider's settings can lead it to another account.
    if (target.block === "terraform" && /^(backend|cloud)$/.test(String(path[0]))) return "unsettled";
    if (/^(provider\.|terraform$)/.test(target.block)) return this.proof.hasOtherChanges ? "unsettled" : "setting";
    const address = [target.module, target.block].filter(Boolean).join(".");
    const inside = (): ResourceInstance[] =>
      tree.resources.filter(({ block }) => `${block}.`.startsWith(`${address}.`));
    // No plan shows what these do, but apply does it.
    if (AT_APPLY.test(String(path[0])) && changes(inside())) return "together";
    return SETTING.test(String(path[0])) && !target.block.startsWith("local.") && !this.readers.has(edit)
      ? "setting"
      : undefined;
  }

  private reasonAt(edit: Edit, resource: ResourceInstance, argument: string): IdleReason {
    const { trials, effects } = this.proof;
    const [without, now] = [trials.without(trials.stepOf(edit)), trials.current].map(({ evaluator }) =>
      evaluator.argument(resource, argument),
    );
    const effect = effects.between(without, now);
    if (effect === "none") return "same-value";
    const { before, after } = resource.instance;
    const differs = isPending(resource) && !sameValue(childOf(before, argument), childOf(after, argument));
    if (!isArriving(resource) && ignoredPart(resource.declaration, [argument]) !== "none") return "ignored";
    if (differs && effect !== "open") return effect === "changes" ? "together" : "unsettled";
    if (effect !== "changes" || !isManaged(resource)) return "same-value";
    const hadBlocks = this.hadBlocks(resource, argument) && !isEmpty(givenValue(without));
    return hadBlocks && isEmpty(givenValue(now)) && !isEmpty(childOf(after, argument))
      ? "blocks-stay"
      : "no-difference";
  }

  private hadBlocks({ module, localBlock }: ResourceInstance, argument: string): boolean {
    return (
      this.proof.trials.earlier.evaluator.blockAt(module, localBlock)?.declaration.arguments.get(argument)?.kind ===
      "blocks"
    );
  }

  private isOverridden({ target, path }: Edit): boolean {
    if (target.kind !== "block" || !target.block.startsWith("var.") || path[0] !== "default") return false;
    const name = target.block.slice("var.".length);
    const { evaluator } = this.proof.trials.current;
    return target.module
      ? !!this.proof.tree.nodes.get(target.module)?.call?.arguments.has(name)
      : !!evaluator.revision.assignmentOf(name);
  }
}

/** The user's own edits that are not among `used`, each with the reason. */
export function judgedEdits(proof: Proof, used: Set<Edit>): IdleEdit[] {
  const isOwn = ({ target }: Edit): boolean =>
    !(target.kind === "block" && target.upgrade && !target.upgrade.edits.some((own) => own.target === target)) &&
    !(target.kind === "file" && target.file.startsWith(".terraform/"));
  const isUsed = (edit: Edit): boolean => {
    const step = proof.trials.stepOf(edit);
    return used.has(edit) || (isUpgrade(step) && step.edits.some((own) => used.has(own)));
  };
  const left = proof.edits.all().filter((edit) => isOwn(edit) && !isUsed(edit));
  if (left.length === 0) return [];
  const { plan } = proof.tree;
  // A plan that leaves something out cannot show that an edit changes nothing.
  const isPartial =
    !!proof.edits.unit?.earlier?.lacksFiles ||
    plan.errored ||
    plan.complete === false ||
    plan.mode !== "normal" ||
    !!plan.targets?.length ||
    !!plan.excludes?.length;
  const idle = new IdleEdits(proof);
  const judged = left.map(
    (edit, at): IdleEdit => ({
      edit,
      ...(isPartial ? { reason: "unsettled" } : idle.judge(edit, at < MAX_TRIED_EDITS)),
    }),
  );
  const { unused, supposed } = proof.edits.variables;
  const needsCheck = ({ edit, reason }: IdleEdit): boolean =>
    reason !== "together" && reason !== "unsettled" && !unused.has(edit);
  const checked = checkedIdle(proof, judged.filter(needsCheck)).map(
    (one): IdleEdit => (supposed.has(one.edit) && !one.clear ? { edit: one.edit, reason: "unsettled" } : one),
  );
  const others = judged.filter((one) => !needsCheck(one));
  return [
    ...checked,
    ...others.map((one) => ({ ...one, clear: isPartial ? undefined : proof.claims.unread(one.edit) })),
  ];
}
