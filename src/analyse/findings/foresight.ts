import { lazy, remember } from "../../model/collections.ts";
import type { PlannedInstance } from "../../model/plan.ts";
import { childOf, hasUnknown, isFields, UNKNOWN, type Value } from "../../model/value.ts";
import { Estate, isManaged, type Subject } from "../estate.ts";
import { hasMark, Mark } from "../evaluate/term.ts";
import { World } from "../evaluate/world.ts";
import { policyDocument } from "../policies/document.ts";
import { sameValueOrPolicy } from "../policies/policy.ts";
import { steadyAttributesOf } from "../providers/local-reads.ts";
import { agrees } from "../trace/agreement.ts";
import { inSamePlace } from "./values.ts";

const POLICY_DOCUMENT = "aws_iam_policy_document";

function canBeWorkedOut({ mode, action, type }: PlannedInstance): boolean {
  return mode === "data" && action === "read" && (type === POLICY_DOCUMENT || steadyAttributesOf(type).length > 0);
}

/** Looks behind unknown values, by working out the deferred reads that ask nothing of the cloud. */
export class Foresight {
  private readonly estate: Estate;
  private readonly results = new Map<Subject, Value>();
  /** The plan as it would be if those reads were done now. */
  private readonly world = lazy(() => {
    const { plan, subjects } = this.estate;
    const instances = subjects.map((subject): PlannedInstance => {
      const after = { get: (): Value => this.resultOf(subject) };
      return canBeWorkedOut(subject.instance) ? Object.create(subject.instance, { after }) : subject.instance;
    });
    return new World(new Estate(Object.create(plan, { instances: { value: instances } })), "after", () => false);
  });
  /** The providers that seem to point at another account or region than last time. */
  private readonly movedProviders = lazy(() => {
    const hasMoved = ({ drift, action, before, after }: PlannedInstance): boolean =>
      drift?.action === "delete" || (action === "replace" && !inSamePlace(before, after));
    const moved = this.estate.subjects.filter((subject) => isManaged(subject) && hasMoved(subject.instance));
    return new Set(moved.map(({ instance }) => instance.provider));
  });

  constructor(estate: Estate) {
    this.estate = estate;
  }

  /** The planned value of an attribute or, where that is not known, as much as its expression gives. */
  valueOf(subject: Subject, name: string): Value {
    const planned = childOf(subject.instance.after, name) ?? null;
    if (!hasUnknown(planned) || !subject.declaration?.arguments.has(name)) return planned;
    const world = this.world();
    const twin = world.estate.subjects[subject.index];
    const term = twin && world.argument(twin, name);
    return term && !hasMark(term, Mark.loose) && term.value !== UNKNOWN ? term.value : planned;
  }

  /** What a deferred read will give. An attribute that cannot be worked out stays unknown. */
  resultOf(read: Subject): Value {
    const { after, type, address } = read.instance;
    if (!canBeWorkedOut(read.instance) || !isFields(after)) return after;
    return remember(this.results, read, () => {
      const previous = this.estate.plan.previousResult(address);
      if (type !== POLICY_DOCUMENT) return { ...after, ...this.steadyPart(read, previous) };
      const json = policyDocument((name) => this.valueOf(read, name));
      const isSame = previous && sameValueOrPolicy(json, childOf(previous, "json"));
      return isSame ? previous : { ...after, json, minified_json: json };
    });
  }

  private steadyPart(read: Subject, previous: Value | undefined): Record<string, Value> {
    const { declaration, instance } = read;
    if (!previous || !declaration || this.movedProviders().has(instance.provider)) return {};
    const steady = steadyAttributesOf(instance.type);
    // An argument that was taken away is null now, where a result is unknown.
    const given = Object.keys(instance.after ?? {}).filter(
      (name) => declaration.arguments.has(name) || childOf(instance.after, name) === null,
    );
    if (!given.every((name) => agrees(this.valueOf(read, name), childOf(previous, name)) === "yes")) return {};
    return Object.fromEntries(steady.map((name) => [name, childOf(previous, name) ?? null]));
  }
}
