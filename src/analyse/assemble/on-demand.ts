import type { ResourceInstance } from "../../language/module-tree.ts";
import { lazyField } from "../../model/collections.ts";
import type { Instance } from "../../model/review.ts";
import { Masker } from "../../secrets/masker.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import { shownValue } from "./shown-value.ts";

type Detail = Instance["detail"];

const addValues = lazyField<Detail, "before">("before");
const addCount = lazyField<{ masked: number }, "masked">("masked");

/** The values of unchanged instances, each decoded and masked when it is first read. */
export class OnDemandValues {
  private readonly details: Detail[] = [];
  private readonly secrets: Secrets;
  private readonly masker: Masker;

  constructor(secrets: Secrets) {
    this.secrets = secrets;
    this.masker = new Masker(secrets.scrubber);
  }

  addTo(detail: Detail, resource: ResourceInstance): void {
    this.details.push(detail);
    addValues(detail, () => shownValue(this.masker, this.secrets, resource, resource.instance.before));
  }

  /** Adds the values masked here to a stack's count. Reading that count then reads them all. */
  countIn(total: { masked: number }): void {
    const { masked } = total;
    addCount(total, () => {
      for (const detail of this.details) void detail.before;
      return masked + this.masker.count;
    });
  }
}
