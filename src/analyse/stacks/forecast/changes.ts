// Derives a forecast from the analysis of the next plan.

import { output } from "../../../language/evaluate/resolve.ts";
import { isManaged, type ResourceInstance } from "../../../language/module-tree.ts";
import { blockOf } from "../../../model/address.ts";
import { unique } from "../../../model/collections.ts";
import { differingPaths } from "../../../model/differing.ts";
import type { Forecast } from "../../../model/forecast.ts";
import type { Path } from "../../../model/path.ts";
import type { Failure } from "../../../model/prediction.ts";
import type { Stack } from "../../../model/review.ts";
import { childOf, hasUnknown, UNKNOWN, type Value } from "../../../model/value.ts";
import { sensitivePaths } from "../../../predict/given.ts";
import type { Analysis } from "../../assemble/stack.ts";
import type { Join } from "../join/join.ts";
import type { ExportedObject, Member } from "../member.ts";
import { AppliedValues } from "../planned-outputs.ts";
import { type Explained, fromUpstream, type Influences } from "./influences.ts";
import { ForecastReasons } from "./reasons.ts";
import { ForecastWriter } from "./writer.ts";

interface Change {
  shown: Forecast;
  reasons: Explained[];
}

const isSpeculative = ({ reasons }: Change): boolean => reasons.every((reason) => reason.isSpeculative);

function failing({ shown, reasons }: Change, failure?: Failure): Change {
  const values = failure?.kind === "prevent-destroy" ? { before: shown.detail.before, after: shown.detail.after } : {};
  return { reasons, shown: { ...shown, detail: { ...values, fails: true, failure, reasons: shown.detail.reasons } } };
}

export class Changes {
  readonly instances: Change[] = [];
  readonly outputs: Change[] = [];
  readonly writer: ForecastWriter;
  private readonly member: Member;
  private readonly analysis: Analysis;
  private readonly influences: Influences;
  private readonly reasons: ForecastReasons;
  private readonly failures: Failure[];

  constructor(member: Member, next: Stack, analysis: Analysis, influences: Influences) {
    this.member = member;
    this.analysis = analysis;
    this.influences = influences;
    this.reasons = new ForecastReasons(analysis, influences);
    this.writer = new ForecastWriter(analysis, next, member.stack);
    this.failures = next.detail.prediction?.failures ?? [];
    const blocks = unique([...this.failures.map(({ address }) => address), ...(next.undecided ?? [])]);
    const open = blocks.filter((block) => !block.startsWith("output.")).filter((block) => this.addBlock(block));
    for (const resource of analysis.tracing.tree.resources) this.addInstance(resource, open);
    this.addOutputs();
  }

  /** A lookup whose object is gone. */
  addMissing(join: Join): void {
    this.addFailing(join.name, [{ ...fromUpstream(join, []), into: [] }]);
  }

  /** An input that Terragrunt will fail to work out. */
  addFailingInput(variable: string): void {
    this.addFailing(
      `var.${variable}`,
      this.influences
        .ofInput(variable, [])
        .slice(0, 1)
        .map((one) => ({ ...one, into: [] })),
    );
  }

  /** The stacks that look these objects up see them as the next plan leaves them. */
  passOn(objects: ExportedObject[]): void {
    const byAddress = new Map(Array.from(this.influences.explained, (entry) => [entry[0].instance.address, entry]));
    for (const object of objects) {
      const [resource, reasons = []] = byAddress.get(object.address) ?? [];
      if (!resource) continue;
      object.after = resource.instance.after;
      object.speculative = reasons.every((reason) => reason.isSpeculative) ? [[]] : [];
      object.secretPaths.push(...this.analysis.secrets.placesOf(resource.block).paths());
    }
  }

  listed(speculative: boolean): Forecast[] {
    return this.instances.filter((change) => isSpeculative(change) === speculative).map(({ shown }) => shown);
  }

  areSpeculative(): boolean {
    return [...this.instances, ...this.outputs].every(isSpeculative);
  }

  upstreams(): Member[] {
    const reasons = [...this.instances, ...this.outputs].flatMap((change) => change.reasons);
    return unique(reasons.flatMap(({ from }) => ("join" in from && from.join.upstream) || []));
  }

  private addFailing(address: string, reasons: Explained[]): void {
    if (reasons.length > 0) this.instances.push(failing({ shown: this.writer.block(address, reasons), reasons }));
  }

  /** Returns whether it stands for the block's instances. */
  private addBlock(address: string): boolean {
    const failure = this.failures.find((one) => one.address === address);
    const isOfKeys =
      !failure || /^(count|for_each|enabled)$/.test(failure.name ?? "") || /(^|\.)var\.[^.]+$/.test(address);
    const reasons = isOfKeys && (failure || !/(^|\.)data\./.test(address)) ? this.reasons.ofBlock(address) : [];
    if (reasons.length === 0) return false;
    const change = { shown: this.writer.block(address, reasons), reasons };
    this.instances.push(failure ? failing(change, failure) : change);
    return true;
  }

  private addInstance(resource: ResourceInstance, openBlocks: string[]): void {
    const { action, doubt, address } = resource.instance;
    const reasons = this.influences.explained.get(resource);
    if (!reasons || openBlocks.some((block) => `${blockOf(address)}.`.startsWith(`${block}.`))) return;
    const isDestroyed = (action === "delete" || action === "replace") && !doubt;
    const failure = this.failures.find(
      ({ kind, address: block }) =>
        block === resource.block && (kind === "prevent-destroy" ? isDestroyed : doubt?.kind === "fails"),
    );
    if (!failure && !isManaged(resource)) return;
    const change = { shown: this.writer.instance(resource, reasons), reasons };
    this.instances.push(failure ? failing(change, failure) : change);
  }

  /** The stacks that read this one see its outputs as they will be after its next plan. */
  private addOutputs(): void {
    const { tree, after: evaluator } = this.analysis.tracing;
    const { outputs } = this.member;
    const values = new AppliedValues(tree).outputs();
    for (const { name, doubt, sensitiveAfter } of tree.plan.outputs) {
      const [before, worked] = [childOf(outputs.after, name) ?? null, childOf(values, name) ?? null];
      const failure = this.failures.find(({ address }) => address === `output.${name}`);
      const paths = differingPaths(before, worked, [name]);
      const isOpen = paths.length === 0 && (!!doubt || !!failure || hasUnknown(worked));
      const reasons = this.reasons.ofOutput(isOpen ? [[name]] : paths);
      if (reasons.length === 0) continue;
      const after: Value = isOpen ? UNKNOWN : worked;
      const marked: Path[] = sensitiveAfter.map((path) => [name, ...path]);
      outputs.secretPaths.push(...marked, ...sensitivePaths(output(evaluator, tree.root, name), [name]));
      outputs.speculative.push(...reasons.filter((reason) => reason.isSpeculative).map(({ into }) => into));
      outputs.after = { ...outputs.after, [name]: after };
      const shown = this.writer.output(name, [before, after], outputs.secretPaths, hasUnknown(after), reasons);
      this.outputs.push(failure ? failing({ shown, reasons }, failure) : { shown, reasons });
    }
  }
}
