// Asks the predictor, so that "not from this change" and "changes nothing" are said only when they were checked.

import type { Edit, IsApplied } from "../../language/edits/edit.ts";
import { Edits } from "../../language/edits/index.ts";
import type { ModuleTree, ResourceInstance } from "../../language/module-tree.ts";
import { lazy, remember } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Plan } from "../../model/plan.ts";
import type { EarlierSources } from "../../model/sources.ts";
import { type Comparison, compareWithPlan, hasChange } from "../../predict/compare.ts";
import { type Prediction, Predictor } from "../../predict/index.ts";

/** The evidence for a claim that reviewers skip a change or an edit on. Only this file can make one. */
class AllClear {
  /** `stated`: the plan itself says so. `unread`: Terraform does not read the line. */
  readonly basis: "stated" | "predicted" | "unread";
  constructor(basis: AllClear["basis"]) {
    this.basis = basis;
  }
  /** Keeps an object literal from passing for one. */
  protected isMadeHere(): void {}
}

export type { AllClear };

/** What no configuration decides, so that no prediction is needed. */
const STATED = new Set(["drift", "tainted", "deposed", "requested", "destroy"]);
const UNREAD = new Set(["other-file", "unused", "overridden"]);
const MAX_PREDICTIONS = 80;
/** A prediction takes time for every block and instance. This keeps all of them to about the time of the analysis. */
const MAX_WORK = 150_000;
const WORK_PER_BLOCK = 4;

export class Claims {
  /** How many more predictions may be made for single edits and commits. */
  budget: number;
  private readonly plan: Plan;
  private readonly edits: Edits;
  private readonly predictor = lazy(() => new Predictor(this.plan));
  private readonly byUndone = new Map<unknown, Prediction>();
  /** A provider's new version is looked at apart, so this is the earlier configuration with the current providers. */
  private readonly earlier = lazy(() => this.predict(this.edits, ({ target }) => target.kind === "provider-version"));

  constructor({ plan, resources, byBlock }: ModuleTree, edits: Edits) {
    this.plan = plan;
    this.edits = edits;
    this.budget = Math.min(
      MAX_PREDICTIONS,
      Math.floor(MAX_WORK / (WORK_PER_BLOCK * byBlock.size + resources.length + 1) / 4),
    );
  }

  stated(kind: string): AllClear | undefined {
    return STATED.has(kind) ? new AllClear("stated") : undefined;
  }

  /** For an assignment that the plan's own variables show not to count. */
  unread(edit: Edit): AllClear | undefined {
    return UNREAD.has(this.edits.variables.unused.get(edit) ?? "") ? new AllClear("unread") : undefined;
  }

  /** An all-clear if the earlier configuration is sure to make this change too, and false if it is sure not to. */
  plannedEarlier(resource: ResourceInstance, path: Path): AllClear | false | undefined {
    const { earlier } = this.plan;
    if (typeof earlier === "object" && earlier.hasPlanned?.(resource.instance)) return new AllClear("stated");
    const found = hasChange(this.earlier(), resource, path);
    return found ? new AllClear("predicted") : this.trusted(found);
  }

  /** Whether the change is still there when some edits are undone. `key` names that set of edits. */
  remainsWithout(key: unknown, isApplied: IsApplied, resource: ResourceInstance, path: Path): boolean | undefined {
    const prediction = this.tried(key, () => this.predict(this.edits, isApplied));
    return prediction && this.trusted(hasChange(prediction, resource, path));
  }

  /** Whether the configuration of another commit would make the change. */
  plannedAt(key: unknown, sources: () => EarlierSources, resource: ResourceInstance, path: Path): boolean | undefined {
    const prediction = this.tried(key, () => this.predict(new Edits(this.plan, sources()), () => false, true));
    return prediction && this.trusted(hasChange(prediction, resource, path));
  }

  /** An all-clear if the plan is the same with these edits undone. Otherwise, how it compares. */
  samePlanWithout(undone: ReadonlySet<Edit>, isFree = false): AllClear | Comparison {
    if (!isFree && this.budget-- <= 0) return { kind: "unsure" };
    const comparison = compareWithPlan(this.predict(this.edits, (edit) => !undone.has(edit)));
    if (comparison.kind === "same") return new AllClear("predicted");
    return this.plan.input === "printed-plan" ? { kind: "unsure" } : comparison;
  }

  /** A printed plan hides the values and objects that do not change, so a prediction may differ from it for no reason. */
  private trusted<Found extends boolean | undefined>(found: Found): Found | undefined {
    return found === false && this.plan.input === "printed-plan" ? undefined : found;
  }

  private tried(key: unknown, predict: () => Prediction): Prediction | undefined {
    return this.byUndone.has(key) || this.budget-- > 0 ? remember(this.byUndone, key, predict) : undefined;
  }

  private predict(edits: Edits, isApplied: IsApplied, mayEditFiles = false): Prediction {
    const predictor = this.predictor();
    const files = mayEditFiles ? { contentOf: edits.revision(isApplied).contentOf } : {};
    const { replace } = predictor.baseline.scenario;
    return predictor.predict({ ...edits.scenario(isApplied), ...files, replace, targets: this.plan.targets });
  }
}

export const isAllClear = (found: AllClear | Comparison): found is AllClear => found instanceof AllClear;
