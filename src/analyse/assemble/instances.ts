import type { Tracing } from "../../explain/reasons/tracing.ts";
import { sensitivityChanges } from "../../explain/trace/arguments.ts";
import { appliedAsReturned } from "../../explain/trace/read-back.ts";
import { isManaged, isPending, type ResourceInstance } from "../../language/module-tree.ts";
import { type MadeFrom, remember, rememberWhile, uniqueBy } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Plan, PlannedInstance } from "../../model/plan.ts";
import type { Instance } from "../../model/review.ts";
import { isMarker, type Shown, shownAt } from "../../model/shown.ts";
import { sameValue, type Value, valueAt } from "../../model/value.ts";
import type { Masker } from "../../secrets/masker.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import { unmarkedIn } from "../../secrets/unmarked.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { OnDemandValues } from "./on-demand.ts";
import { shownValue } from "./shown-value.ts";

type Detail = Instance["detail"];

/** The parts of a Review that are slow to make. Set one to false for an output that does not use it. */
export interface OptionalParts {
  /** The values of unchanged instances. With "on-demand", those of a large plan are made when they are first read. */
  unchangedValues?: boolean | "on-demand";
  /** What recognises a change in a later plan. */
  fingerprints?: boolean | "also-format-1";
}

/** Decoding a smaller plan at once takes little time, and a damaged value is then refused before anything is shown. */
const MOST_INSTANCES_DECODED_AT_ONCE = 3000;

/** A prediction has most of the changes of the one before it. `masked` counts the secrets in one. */
const described = new WeakMap<PlannedInstance, MadeFrom<{ detail: Partial<Detail>; masked: number }>>();

const some = <Item>(items: Item[] | undefined): Item[] | undefined => (items?.length ? items : undefined);

/** Builds each instance of the Review from an allow-list of fields. */
export class Instances {
  readonly onDemand?: OnDemandValues;
  private readonly plan: Plan;
  private readonly tracing: Tracing;
  private readonly secrets: Secrets;
  private readonly masker: Masker;
  private readonly parts: OptionalParts;
  private readonly isUnmarked: (instance: PlannedInstance) => boolean;
  private readonly placeStamps = new Map<string, string>();

  constructor(tracing: Tracing, secrets: Secrets, masker: Masker, parts: OptionalParts) {
    this.parts = parts;
    this.plan = tracing.tree.plan;
    this.isUnmarked = unmarkedIn(this.plan);
    this.tracing = tracing;
    this.secrets = secrets;
    this.masker = masker;
    const isLarge = tracing.tree.resources.length > MOST_INSTANCES_DECODED_AT_ONCE;
    // The plan that a prediction starts from has been decoded already.
    if (parts.unchangedValues === "on-demand" && (isLarge || this.plan.prediction))
      this.onDemand = new OnDemandValues(secrets);
  }

  describe(resource: ResourceInstance): Instance {
    const { address, action, movedFrom, imported, deposed, provider, planned, drift } = resource.instance;
    const detail: Detail = { provider };
    if (!planned) detail.unplanned = true;
    if (resource.instance.doubt) detail.doubt = resource.instance.doubt;
    if (this.isUnmarked(resource.instance)) detail.unmarked = true;
    if (isPending(resource)) Object.assign(detail, this.keptChange(resource));
    else if (this.onDemand) this.onDemand.addTo(detail, resource);
    else if (this.parts.unchangedValues !== false || drift || movedFrom || imported)
      detail.before = this.mask(resource, resource.instance.before);
    if (!isPending(resource) && (movedFrom || imported))
      detail.fingerprint = fingerprintOf(
        resource,
        resource.instance.after,
        {},
        this.parts.fingerprints === "also-format-1",
      );
    const applied = drift && appliedAsReturned(resource);
    const isReadBack =
      drift?.action === "update" &&
      !sameValue(drift.before, drift.after) &&
      sameValue(applied, resource.instance.before);
    if (drift && !isReadBack) detail.drift = { action: drift.action, before: this.mask(resource, applied ?? null) };
    if (this.plan.input === "state" && this.plan.stored(resource.instance)?.tainted) detail.tainted = true;
    if (some(resource.instance.unknownFields)) detail.unknownFields = resource.instance.unknownFields;
    return {
      address,
      action,
      causes: [],
      evidence: undefined,
      movedFrom,
      imported: imported || undefined,
      deposed,
      ...(this.plan.prediction && { sure: !resource.instance.doubt }),
      detail,
    };
  }

  private mask(resource: ResourceInstance, value: Value, path: Path = []): Shown {
    return shownValue(this.masker, this.secrets, resource, value, path);
  }

  private keptChange(resource: ResourceInstance): Partial<Detail> {
    const { instance, block } = resource;
    const { masker, secrets } = this;
    if (!this.plan.prediction || !isManaged(resource) || instance.action === "delete") return this.change(resource);
    const known = secrets.scrubber.stamp();
    const places = remember(this.placeStamps, block, () => secrets.placesOf(block).stamp());
    const inputs = [known, places, JSON.stringify(this.tracing.workedOut.get(resource)), this.parts.fingerprints];
    const start = masker.count;
    const { detail, masked } = rememberWhile(described, instance, inputs, () => ({
      detail: this.change(resource),
      masked: masker.count - start,
    }));
    masker.count = start + masked;
    // A worked-out value has brought a secret to light, and must do so the next time too.
    if (secrets.scrubber.stamp() !== known) described.delete(instance);
    return detail;
  }

  private change(resource: ResourceInstance): Partial<Detail> {
    const instance = resource.instance.printed
      ? { ...resource.instance, ...resource.instance.printed }
      : resource.instance;
    const old = isManaged(resource) ? instance.before : (this.plan.previousResult(instance.address) ?? instance.before);
    const safePaths = (paths: Path[]): Path[] | undefined => {
      const safe = paths.map((path) => this.masker.safePath(path, this.secrets.placesOf(resource.block)));
      return some(uniqueBy(safe, (path) => path.join("\0")));
    };
    const before = this.mask(resource, old);
    const masked = instance.after === null ? [] : this.masker.maskedPaths;
    const after = this.mask(resource, instance.after);
    const secretChanges = [...masked, ...this.masker.maskedPaths].filter((path) => {
      const isUnknown = ((shown) => isMarker(shown) && shown.$ === "unknown")(shownAt(after, path));
      return !isUnknown && !sameValue(valueAt(old, path), valueAt(instance.after, path));
    });
    this.addWorkedOut(resource, after);
    const detail = {
      before,
      after,
      reason: instance.reason,
      createsFirst: instance.createsFirst || undefined,
      deletesLast: (instance.action === "delete" && this.plan.stored(instance)?.createBeforeDestroy) || undefined,
      replacePaths: safePaths(instance.replacePaths),
      secretChanges: safePaths(secretChanges),
      sensitivityChanges: safePaths(sensitivityChanges(resource)),
    };
    if (this.parts.fingerprints === false) return detail;
    return {
      ...detail,
      fingerprint: fingerprintOf(resource, old, { before, after }, this.parts.fingerprints === "also-format-1"),
    };
  }

  private addWorkedOut(resource: ResourceInstance, after: Shown): void {
    for (const { path, value } of this.tracing.workedOut.get(resource) ?? []) {
      const marker = shownAt(after, path);
      if (!isMarker(marker) || marker.$ !== "unknown" || this.secrets.touches(resource, path)) continue;
      this.secrets.collectUnmarked(value, "");
      marker.workedOut = this.mask(resource, value, path);
    }
  }
}
