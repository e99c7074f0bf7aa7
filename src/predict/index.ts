import { SyntaxIds } from "../language/edits/syntax-ids.ts";
import type { Plan } from "../model/plan.ts";
import { Baseline } from "./baseline.ts";
import { Prediction } from "./prediction.ts";
import type { Scenario } from "./run.ts";

export type { Prediction, Scenario };

/** Says what Terraform would plan for other configurations, on the prior objects of one plan or state. */
export class Predictor {
  readonly baseline: Baseline;
  private readonly ids = new SyntaxIds();

  /** For a state, `applied` is the configuration that it was probably made with. Neither input is changed. */
  constructor(base: Plan, applied?: Scenario) {
    this.baseline = new Baseline(base, applied);
  }

  /** What no edit reaches is kept from `last`, or else from the real plan. */
  predict(scenario: Scenario, last?: Prediction): Prediction {
    return new Prediction(this.baseline, scenario, this.ids, last);
  }
}
