import { findCauses } from "../explain/causes/index.ts";
import { mostDestructiveFirst } from "../explain/causes/order.ts";
import { completePrintedPlan } from "../explain/printed/complete.ts";
import { withPrintedDoubts } from "../explain/printed/doubts.ts";
import { Tracing } from "../explain/reasons/tracing.ts";
import { traceAll } from "../explain/trace/index.ts";
import { accessTable } from "../findings/access/table.ts";
import { findingsOf, Inspection, uncheckedRules } from "../findings/index.ts";
import type { SafePath } from "../findings/inspection.ts";
import { Dependencies } from "../language/dependencies/index.ts";
import { ModuleTree } from "../language/module-tree.ts";
import type { Plan } from "../model/plan.ts";
import type { Stack } from "../model/review.ts";
import { withoutSecretKeys } from "../secrets/addresses.ts";
import { DeclaredSecrets } from "../secrets/declared.ts";
import { safeError } from "../secrets/errors.ts";
import { Masker } from "../secrets/masker.ts";
import { Secrets } from "../secrets/secrets.ts";
import { SourceSecrets } from "../secrets/source.ts";
import { Excerpts } from "./assemble/excerpts.ts";
import type { OptionalParts } from "./assemble/instances.ts";
import { addOtherSources } from "./assemble/other-sources.ts";
import { type Analysis, type AssemblyOptions, assembleStack } from "./assemble/stack.ts";
import { describeFixes } from "./fixes/describe.ts";
import { Fixer } from "./fixes/index.ts";

export type { OptionalParts };

export interface AnalyseOptions extends AssemblyOptions {
  /** Given a function that takes the plan's secrets out of any other text, such as an error of its apply. */
  onMasker?(mask: (text: string) => string): void;
  /** Texts to mask beside those that this plan shows to be secrets. */
  knownSecrets?: Iterable<string>;
  /** May add to the finished stack, from what the analysis has found. */
  extend?(stack: Stack, analysis: Analysis): void;
}

/** A stack whose fixes are not tried yet, and whose addresses may still hold a secret until `finish` has seen it. */
interface Inspected {
  stack: Stack;
  fixer: Fixer;
  excerpts: Excerpts;
  finish(stack: Stack): Stack;
}

/** Turns a Plan, with its raw values, into a stack of a Review, with no secret in it. */
export function analyse(plan: Plan, options: AnalyseOptions = {}): Stack {
  const { stack, fixer, excerpts, finish } = inspect(plan, options);
  const pressing = stack.findings.filter(({ severity }) => severity !== "note");
  stack.detail.fixes = describeFixes(fixer.fixesFor(pressing, fixer.trialsInPassing()), excerpts);
  return finish(stack);
}

export function inspect(plan: Plan, { onMasker, extend, knownSecrets = [], ...options }: AnalyseOptions): Inspected {
  completePrintedPlan(plan);
  const tree = new ModuleTree(plan);
  const dependencies = new Dependencies(tree);
  const secrets = new Secrets(tree);
  for (const secret of knownSecrets) secrets.scrubber.add(secret);
  new DeclaredSecrets(tree, secrets).collect(dependencies);
  const sourceSecrets = new SourceSecrets(tree, secrets);
  const tracing = new Tracing(tree, dependencies, (resource, path) => secrets.touches(resource, path));
  const reasons = withPrintedDoubts(tree, traceAll(tracing));
  const found = mostDestructiveFirst(findCauses(tracing, reasons));
  addOtherSources(sourceSecrets, tracing);

  const masker = new Masker(secrets.scrubber);
  onMasker?.((text) => safeError(text, masker, sourceSecrets.printed));
  const analysis = { tracing, reasons, found, secrets, sourceSecrets, masker };
  const stack = assembleStack(analysis, options);
  const excerpts = new Excerpts(sourceSecrets, masker);
  const safePath: SafePath = ({ block }, path) => masker.safePath(path, secrets.placesOf(block));
  const inspection = new Inspection(tracing, reasons, stack, safePath, excerpts.valueText.bind(excerpts));
  stack.findings = findingsOf(inspection);
  stack.detail.access = accessTable(inspection);
  stack.detail.uncheckedRules = uncheckedRules(inspection, stack.detail.configuration);
  extend?.(stack, analysis);
  return {
    stack,
    fixer: new Fixer(inspection, (fixed) => inspect(fixed, { unchangedValues: false, fingerprints: false }).stack),
    excerpts,
    finish: (whole) => withoutSecretKeys(whole, tree, secrets.scrubber),
  };
}
