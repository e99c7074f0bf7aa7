import { uniqueBy } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Plan } from "../../model/plan.ts";
import type { Instance } from "../../model/review.ts";
import { isMarker, type Shown, shownAt } from "../../model/shown.ts";
import { sameValue, type Value, valueAt } from "../../model/value.ts";
import { isManaged, isPending, type Subject } from "../estate.ts";
import type { Masker } from "../secrets/masker.ts";
import type { Secrets } from "../secrets/secrets.ts";
import { withoutBackendSettings } from "../stacks/join/outputs.ts";
import { sensitivityChanges } from "../trace/arguments.ts";
import { appliedAsReturned } from "../trace/read-back.ts";
import type { Tracing } from "../trace/tracing.ts";
import { fingerprintOf } from "./fingerprint.ts";

type Detail = Instance["detail"];

/** The parts of a Review that are slow to make. Set one to false for an output that does not use it. */
export interface OptionalParts {
  /** The values of unchanged instances. */
  unchangedValues?: boolean;
  /** What recognises a change in a later plan. */
  fingerprints?: boolean;
}

const some = <Item>(items: Item[] | undefined): Item[] | undefined => (items?.length ? items : undefined);

/** Builds each instance of the Review from an allow-list of fields. */
export class Instances {
  private readonly plan: Plan;
  private readonly tracing: Tracing;
  private readonly secrets: Secrets;
  private readonly masker: Masker;
  private readonly parts: OptionalParts;

  constructor(tracing: Tracing, secrets: Secrets, masker: Masker, parts: OptionalParts) {
    this.parts = parts;
    this.plan = tracing.estate.plan;
    this.tracing = tracing;
    this.secrets = secrets;
    this.masker = masker;
  }

  describe(subject: Subject): Instance {
    const { address, action, movedFrom, imported, deposed, provider, planned, drift } = subject.instance;
    const detail: Detail = { provider };
    if (!planned) detail.unplanned = true;
    if (isPending(subject)) Object.assign(detail, this.change(subject));
    else if (this.parts.unchangedValues !== false || drift || movedFrom || imported)
      detail.before = this.mask(subject, subject.instance.before);
    if (!isPending(subject) && (movedFrom || imported))
      detail.fingerprint = fingerprintOf(subject, subject.instance.after, {});
    const applied = drift && appliedAsReturned(subject);
    const isReadBack =
      drift?.action === "update" &&
      !sameValue(drift.before, drift.after) &&
      sameValue(applied, subject.instance.before);
    if (drift && !isReadBack) detail.drift = { action: drift.action, before: this.mask(subject, applied ?? null) };
    if (this.plan.input === "state" && this.plan.stored(subject.instance)?.tainted) detail.tainted = true;
    if (some(subject.instance.unknownFields)) detail.unknownFields = subject.instance.unknownFields;
    return {
      address,
      action,
      causes: [],
      evidence: undefined,
      movedFrom,
      imported: imported || undefined,
      deposed,
      detail,
    };
  }

  private mask(subject: Subject, value: Value, path: Path = []): Shown {
    const shown = path.length === 0 ? withoutBackendSettings(subject.instance, value) : value;
    return this.masker.mask(shown, this.secrets.placesOf(subject.block).at(path), String(path.at(-1) ?? ""));
  }

  private change(subject: Subject): Omit<Detail, "provider"> {
    const instance = subject.instance.printed ? { ...subject.instance, ...subject.instance.printed } : subject.instance;
    const old = isManaged(subject) ? instance.before : (this.plan.previousResult(instance.address) ?? instance.before);
    const safePaths = (paths: Path[]): Path[] | undefined => {
      const safe = paths.map((path) => this.masker.safePath(path, this.secrets.placesOf(subject.block)));
      return some(uniqueBy(safe, (path) => path.join("\0")));
    };
    const before = this.mask(subject, old);
    const masked = instance.after === null ? [] : this.masker.maskedPaths;
    const after = this.mask(subject, instance.after);
    const secretChanges = [...masked, ...this.masker.maskedPaths].filter((path) => {
      const isUnknown = ((shown) => isMarker(shown) && shown.$ === "unknown")(shownAt(after, path));
      return !isUnknown && !sameValue(valueAt(old, path), valueAt(instance.after, path));
    });
    this.addWorkedOut(subject, after);
    const detail = {
      before,
      after,
      reason: instance.reason,
      createsFirst: instance.createsFirst || undefined,
      deletesLast: (instance.action === "delete" && this.plan.stored(instance)?.createBeforeDestroy) || undefined,
      replacePaths: safePaths(instance.replacePaths),
      secretChanges: safePaths(secretChanges),
      sensitivityChanges: safePaths(sensitivityChanges(subject)),
    };
    if (this.parts.fingerprints === false) return detail;
    return { ...detail, fingerprint: fingerprintOf(subject, old, { before, after }) };
  }

  private addWorkedOut(subject: Subject, after: Shown): void {
    for (const { path, value } of this.tracing.workedOut.get(subject) ?? []) {
      const marker = shownAt(after, path);
      if (!isMarker(marker) || marker.$ !== "unknown" || this.secrets.touches(subject, path)) continue;
      this.secrets.collectUnmarked(value, "");
      marker.workedOut = this.mask(subject, value, path);
    }
  }
}
