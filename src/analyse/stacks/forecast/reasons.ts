// Picks from the next plan what follows from other stacks. All else in it is only what whyplan is unsure of anyway.

import type { Reason } from "../../../explain/reasons/reason.ts";
import type { Tracing } from "../../../explain/reasons/tracing.ts";
import type { Evaluator } from "../../../language/evaluate/evaluator.ts";
import { output } from "../../../language/evaluate/resolve.ts";
import { hasFailed, type Term } from "../../../language/evaluate/term.ts";
import { isArriving, isLeaving, isManaged, isPending, type ResourceInstance } from "../../../language/module-tree.ts";
import type { InstanceKey } from "../../../model/address.ts";
import { groupBy, uniqueBy } from "../../../model/collections.ts";
import type { Path } from "../../../model/path.ts";
import { partAt } from "../../../predict/given.ts";
import type { Analysis } from "../../assemble/stack.ts";
import type { Explained, Influences } from "./influences.ts";
import { argumentTerms, conditionTerms, keyTerms, termsOfBlock } from "./terms.ts";

const sureFirst = (all: Explained[]): Explained[] =>
  all.toSorted((a, b) => Number(a.isSpeculative) - Number(b.isSpeculative));

export class ForecastReasons {
  private readonly tracing: Tracing;
  private readonly influences: Influences;
  private readonly traced: Map<ResourceInstance, Reason[]>;

  constructor({ tracing, reasons }: Analysis, influences: Influences) {
    this.tracing = tracing;
    this.influences = influences;
    const counted = reasons.filter(({ aside, kind }) => !aside && kind !== "same" && kind !== "ignored");
    this.traced = groupBy(counted, ({ to }) => to);
    for (const block of tracing.dependencies.inOrder()) {
      for (const resource of tracing.tree.byBlock.get(block) ?? []) {
        const found = influences.joinOf(resource) ? [] : this.ofInstance(resource);
        if (found.length > 0) influences.explained.set(resource, sureFirst(found));
      }
    }
  }

  /** For a block whose keys are not known, or for a block, variable or output at which planning fails. */
  ofBlock(address: string): Explained[] {
    const { after, before } = this.tracing;
    const earlier = termsOfBlock(before, address);
    const found = termsOfBlock(after, address).flatMap((term, at) => this.explain([], term, () => earlier[at]));
    return sureFirst(found).slice(0, 1);
  }

  /** `paths` start with the output's name. */
  ofOutput(paths: Path[]): Explained[] {
    const found = paths.flatMap((path) => {
      const termIn = (evaluator: Evaluator): Term =>
        partAt(output(evaluator, evaluator.tree.root, String(path[0])), path.slice(1));
      return this.explain(path, termIn(this.tracing.after), () => termIn(this.tracing.before));
    });
    return sureFirst(found);
  }

  /** An expression that fails shows only where it broke off, so what it used to read says more. */
  private explain(
    into: Path,
    term: Term,
    earlier: () => Term | undefined,
    key: InstanceKey = into.at(-1),
    differs = true,
  ): Explained[] {
    const on = (one: Term | undefined): Explained[] => {
      const influence = one && this.influences.on(one, key, differs);
      return influence ? [{ ...influence, into }] : [];
    };
    const first = on(hasFailed(term) ? earlier() : term);
    return first.length > 0 ? first : on(hasFailed(term) ? term : earlier());
  }

  private ofInstance(resource: ResourceInstance): Explained[] {
    const { doubt, unsure } = resource.instance;
    if (isArriving(resource) || isLeaving(resource)) return this.ofKey(resource);
    const traced = isPending(resource)
      ? (this.traced.get(resource) ?? []).flatMap((reason) => this.ofReason(reason))
      : [];
    if (traced.length > 0 && doubt?.kind !== "fails") return uniqueBy(traced, ({ into }) => into.join("\0"));
    // The result of a data source that is read while planning changes with no action to show for it.
    const isReread =
      !isManaged(resource) &&
      this.tracing.tree.plan.previousResult(resource.instance.address) !== resource.instance.after;
    const isOpen = isPending(resource) || isReread || !!doubt || (!isManaged(resource) && !!unsure);
    return isOpen ? [...this.ofArguments(resource), ...traced] : [];
  }

  private ofReason({ kind, into, source, route, start }: Reason): Explained[] {
    if (source) {
      const found = this.influences.through({ ...source, route, effect: kind === "keys" ? "keys" : "value" });
      const own = found.find(({ from }) => from.path.at(-1) === into.at(-1)) ?? found[0];
      return own ? [{ ...own, into, waits: own.waits || kind === "wait" }] : [];
    }
    const diff = start?.diff;
    return diff?.term ? this.explain(into, diff.term, () => diff.termIn(this.tracing.before)) : [];
  }

  private ofKey({ module, localBlock, instance }: ResourceInstance): Explained[] {
    const { after, before } = this.tracing;
    const found = keyTerms(after, module, localBlock, instance.key).flatMap(({ term, key }, at) =>
      this.explain([], term, () => keyTerms(before, module, localBlock)[at]?.term, key),
    );
    return found.slice(0, 1);
  }

  private ofArguments(resource: ResourceInstance): Explained[] {
    const { after, before } = this.tracing;
    const terms = [...argumentTerms(after, resource)];
    const failed = terms.filter(([, term]) => hasFailed(term));
    // An argument that whyplan has worked out, and found to stay, explains nothing.
    const { doubt, unsure } = resource.instance;
    const isSettled = ([name]: [string, Term]): boolean =>
      isManaged(resource) &&
      !isPending(resource) &&
      doubt?.kind !== "keys" &&
      doubt?.argument !== name &&
      unsure !== "all" &&
      !unsure?.has(name);
    const open = failed.length > 0 ? failed : terms.filter((entry) => !isSettled(entry));
    const conditions = doubt?.kind === "fails" && failed.length === 0 ? conditionTerms(after, resource) : [];
    return [
      ...conditions.flatMap((term) => this.explain([], term, () => undefined)),
      ...open.flatMap(([name, term]) =>
        this.explain([name], term, () => before.argument(resource, name), undefined, false),
      ),
    ];
  }
}
