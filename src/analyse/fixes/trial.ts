// Predicts the plan with a patch, and says whether the patch helps.
import { blockOf } from "../../model/address.ts";
import type { Block } from "../../model/body.ts";
import { remember } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import type { SourceFile } from "../../model/expression.ts";
import type { Finding } from "../../model/finding.ts";
import type { Fix } from "../../model/fix.ts";
import type { Plan, PlannedInstance } from "../../model/plan.ts";
import type { Stack } from "../../model/review.ts";
import { decodeModule } from "../../read/source/decode.ts";
import { readModule } from "../../read/source/module.ts";
import { splitPath } from "../../read/source/paths.ts";
import { type Patch, patchedText } from "./patch.ts";
import type { Proposal } from "./proposal.ts";

export type Result = Pick<Fix, "verdict" | "summary" | "address" | "rule"> & {
  /** The findings that it should end, and does not. */
  left?: Set<Finding>;
  /** All the findings that it ends, those that only follow from the others too. */
  ended?: Finding[];
};

/** A patch can bring these to light, as when an object that was to be new has a history again, but never cause them. */
const ONLY_REVEALED = new Set(["access-widened", "always-changes", "drift-reverted", "stale-computed", "cosmetic"]);

const isAllIn = (file: SourceFile, { place, attributes, blocks }: Block): boolean =>
  place.file === file &&
  [...attributes.values()].every((value) => (value.place?.file ?? file) === file) &&
  blocks.every((block) => isAllIn(file, block));

/** Parses only the patched files. Undefined if one no longer parses, or an override file has a say in its blocks. */
export function patchedConfiguration(root: ModuleConfiguration, patch: Patch): ModuleConfiguration | undefined {
  let isSound = true;
  const reread = (module: ModuleConfiguration): ModuleConfiguration => {
    if (!module.blocks.some(({ place }) => patch.has(place.file))) return module;
    const done = new Set<SourceFile>();
    const blocks = module.blocks.flatMap((block) => {
      const { file } = block.place;
      const edits = patch.get(file);
      isSound &&= !edits || isAllIn(file, block);
      if (!edits || done.size === done.add(file).size) return edits ? [] : [block];
      const { folder, name } = splitPath(file.path);
      const read = readModule(folder, [{ name, bytes: new TextEncoder().encode(patchedText(file, edits)) }]);
      isSound &&= read.problems.length === 0;
      return read.module.blocks;
    });
    return decodeModule(blocks, module.folder);
  };
  const decoded = new Map<Block[], ModuleConfiguration>();
  const visit = (module: ModuleConfiguration): ModuleConfiguration => {
    if (!module.fromSource) return module;
    const own = remember(decoded, module.blocks, () => reread(module));
    const calls = Array.from(module.calls, ([name, call]) => {
      const { installedVersion } = call;
      return [name, { ...(own.calls.get(name) ?? call), installedVersion, module: visit(call.module) }] as const;
    });
    return { ...own, calls: new Map(calls) };
  };
  const configuration = visit(root);
  return isSound ? configuration : undefined;
}

const isDestroyed = ({ mode, action }: PlannedInstance): boolean =>
  mode === "managed" && (action === "delete" || action === "replace");
const oldAddress = ({ movedFrom, address }: PlannedInstance): string => movedFrom ?? address;

export interface Analysed {
  plan: Plan;
  stack: Stack;
}

export function judge(real: Analysed, predicted: Analysed, proposals: Proposal[]): Result {
  const { instances, prediction } = predicted.plan;
  const { summary, findings } = predicted.stack;
  const [failure] = prediction?.failures ?? [];
  if (failure) return { verdict: "fails", address: failure.address };

  // The same object may have another address in each plan.
  const inReal = new Map(real.plan.instances.map((one) => [oldAddress(one), one.address]));
  const renamed = new Map(instances.map((one) => [one.address, inReal.get(oldAddress(one)) ?? one.address]));
  const keyOf = (rule: string, address: string): string => `${rule} ${renamed.get(address) ?? address}`;
  const raised = new Set(findings.map(({ rule, address }) => keyOf(rule, address)));
  const wanted = proposals.flatMap((proposal) => proposal.findings);
  const left = new Set(wanted.filter(({ rule, address }) => raised.has(`${rule} ${address}`)));
  if (left.size > 0) return { verdict: "leaves-finding", left };

  const meant = new Set(proposals.flatMap(({ destroys = [] }) => destroys));
  const lost = new Set([...meant, ...real.plan.instances.filter(isDestroyed).map(({ address }) => address)]);
  const victim = instances.find((one) => isDestroyed(one) && !lost.has(renamed.get(one.address) ?? ""));
  if (victim) return { verdict: "destroys", address: renamed.get(victim.address) };

  const known = new Set(real.stack.findings.map(({ rule, address }) => `${rule} ${blockOf(address)}`));
  const added = findings.find(({ rule, address, severity }) => {
    const old = renamed.get(address) ?? address;
    const isMeant = rule === "stateful-destroy" && meant.has(old);
    const isKnown = [old, address].some((one) => known.has(`${rule} ${blockOf(one)}`));
    return severity !== "note" && !ONLY_REVEALED.has(rule) && !isMeant && !isKnown;
  });
  if (added) return { verdict: "raises-finding", rule: added.rule, address: blockOf(added.address) };

  const unsure = prediction?.undecided[0] ?? instances.find(({ doubt }) => doubt)?.address;
  const ended = real.stack.findings.filter(({ rule, address }) => !raised.has(`${rule} ${address}`));
  return unsure
    ? { verdict: "unsure", summary, ended, address: blockOf(unsure) }
    : { verdict: "helps", summary, ended };
}
