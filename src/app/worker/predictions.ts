// Keeps the real review and the predictions that are made from it, each under a number.
import { blockOf } from "../../model/address.ts";
import { remember, sameJson } from "../../model/collections.ts";
import type { Edits } from "../../model/editing.ts";
import { marksWhere } from "../../model/marks.ts";
import type { Plan } from "../../model/plan.ts";
import { Refusal, SyntaxRefusal } from "../../model/refusal.ts";
import type { Review, Stack } from "../../model/review.ts";
import type { Value } from "../../model/value.ts";
import type { Version, Workbench } from "../../open/editing/index.ts";
import type { Opened, OpenedSet } from "../../open/index.ts";
import { asRefusal } from "../../open/input.ts";
import { revealValue, secretPrintOf } from "../../open/reveal.ts";
import { isChange } from "../../query/actions.ts";
import { comparisonOf, seenStack } from "../../query/compare.ts";
import { type Checklist, checklistOf } from "../../query/ticks.ts";
import { planIdOf } from "../../share/plan-id.ts";
import { type Problem, problemOf, type StackSummary } from "./protocol.ts";
import { type Queries, queriesOf } from "./queries.ts";
import { type ShareRequest, type Sharing, sharingOf } from "./sharing.ts";
import { type SourceQueries, sourceQueriesOf } from "./source.ts";
import type { SourcePlace } from "./source-marks.ts";

/** The number of the real review. */
const REAL = 0;

export interface Held {
  queries: Queries;
  sharing: Sharing;
  source: SourceQueries;
}

/** How a prediction differs from the real plan, in changes. */
export interface News {
  new: number;
  different: number;
  gone: number;
  /** Instances and blocks whose action is a guess. */
  unsure: number;
  failures: number;
  /** An option of the real plan that the prediction is made without. */
  without?: string;
}

export interface Predicted {
  number: number;
  summary: StackSummary;
  checklist: Checklist;
  news: News;
}

export type Unpredicted = { problem: Problem; at?: SourcePlace };

/** Unlike `sameValue`, it takes two unknowns for the same. */
const isAlike = (one?: Value, other?: Value): boolean => one === other || sameJson(one, other);

/** A Review cannot compare two changes to a secret, but both plans are at hand here. */
function addComparison(stack: Stack, plan: Plan, real: Stack, realPlan: Plan): void {
  const { novelties, comparison } = comparisonOf(stack, seenStack(real));
  const keyOf = ({ address, deposed }: Plan["instances"][number]): string => `${address} ${deposed}`;
  const changes = new Map(realPlan.instances.flatMap((one) => (one.action === "no-op" ? [] : [[keyOf(one), one]])));
  for (const [position, instance] of stack.instances.entries()) {
    const { detail } = instance;
    if (isChange(instance)) detail.novelty = novelties[position];
    const now = detail.novelty && detail.novelty !== "new" ? plan.instances[position] : undefined;
    const then = now && changes.get(keyOf(now));
    if (then) detail.novelty = now.action === then.action && isAlike(now.after, then.after) ? undefined : "different";
  }
  const after = ({ outputs }: Plan, name: string): Value | undefined =>
    outputs.find((output) => output.name === name)?.after;
  const { gone, earlier, outputs = [] } = comparison;
  const differing = outputs.filter(
    ({ name, novelty }) => novelty !== "unsure" || !isAlike(after(plan, name), after(realPlan, name)),
  );
  // A change that may well still happen is not gone.
  const unsure = new Set(stack.instances.flatMap(({ address, sure }) => (sure === false ? address : [])));
  const isOpen = (address: string): boolean =>
    unsure.has(address) || !!stack.undecided?.some((block) => `${blockOf(address)}.`.startsWith(`${block}.`));
  stack.detail.comparison = {
    earlier,
    gone: gone.filter(({ address }) => !isOpen(address)),
    outputs: differing.length > 0 ? differing : undefined,
    isRealPlan: true,
  };
}

/** Only a saved plan records its targets. */
function optionLeftOut({ targeting }: Stack, { mode, targets, excludes }: Plan): string | undefined {
  if (mode !== "normal") return `-${mode}`;
  if (excludes?.length) return "-exclude";
  return targeting && !targets?.length ? "-target" : undefined;
}

function newsOf({ instances, undecided = [], detail }: Stack, without: string | undefined): News {
  const having = (novelty: string): number => instances.filter((one) => one.detail.novelty === novelty).length;
  return {
    new: having("new"),
    different: having("different"),
    gone: detail.comparison?.gone.length ?? 0,
    unsure: instances.filter(({ sure }) => sure === false).length || undecided.length,
    failures: detail.prediction?.failures.length ?? 0,
    without,
  };
}

/** A prediction is shared alone, since what the other stacks say follows from the real plan. */
function sharingOfPrediction(
  real: Sharing,
  whole: Sharing,
  alone: Review,
  [realId, list]: [string, Checklist],
): Sharing {
  const own = sharingOf(alone, [list]);
  const narrowed = ({ marks, hidden, ...request }: ShareRequest): ShareRequest => ({
    ...request,
    marks: marks && marksWhere(marks, ({ plan }) => plan === list.plan),
    hidden: hidden.map((one) => (one.plans.includes(realId) ? { ...one, plans: [...one.plans, list.plan] } : one)),
  });
  return {
    ...real,
    forecast: () => undefined,
    acrossStacks: () => [],
    marked: whole.marked,
    findValues: own.findValues,
    draft: (request, appUrl) => own.draft(narrowed(request), appUrl),
    page: (request, appHtml, encrypt) => own.page(narrowed(request), appHtml, encrypt),
  };
}

export class Reviews {
  readonly held: Record<number, Held> = {};
  readonly real: Held;
  private readonly opened: Opened & Partial<OpenedSet>;
  private readonly checklists: Checklist[];
  private readonly benches = new Map<number, Promise<Workbench>>();
  private last = REAL;

  constructor(opened: Opened, checklists: Checklist[]) {
    this.opened = opened;
    this.checklists = checklists;
    this.real = this.hold(REAL, opened, sharingOf(opened.review, checklists));
  }

  /** `shown` is the review on the screen. Those before it are let go. */
  async predict(index: number, edits: Edits, shown: number): Promise<Predicted | Unpredicted> {
    for (const number of Object.keys(this.held).map(Number))
      if (number !== REAL && number !== shown && number < this.last) delete this.held[number];
    try {
      const { version, stack } = await (await this.benchOf(index)).predict(edits);
      return this.add(index, version, stack);
    } catch (error) {
      return { problem: problemOf(asRefusal(error)), at: error instanceof SyntaxRefusal ? error.at : undefined };
    }
  }

  private add(index: number, version: Version, analysed: Stack): Predicted {
    const { opened, checklists } = this;
    const { review } = opened;
    const [real, realPlan, { plan }] = [review.stacks[index] as Stack, opened.origins[index]?.plan as Plan, version];
    analysed.detail.name = real.detail.name;
    const bare = { ...review, stacks: [analysed], detail: { omitted: [], unreadable: [] } };
    const judged = opened.withSettings?.(bare, index) ?? bare;
    const stack = judged.stacks[0] as Stack;
    if (realPlan.input !== "state") addComparison(stack, plan, real, realPlan);
    const checklist = checklistOf(stack, planIdOf(stack), false);
    for (const [at, change] of checklist.changes) change.secretPrint = secretPrintOf(plan, stack.instances[at], at);
    const whole = { ...review, stacks: review.stacks.with(index, stack) };
    const sharing = sharingOfPrediction(
      this.real.sharing,
      sharingOf(whole, checklists.with(index, checklist)),
      { ...judged, stacks: [stack] },
      [planIdOf(real), checklist],
    );
    const reveal: Opened["reveal"] = (_, instance, path) => revealValue(plan, stack.instances[instance], path);
    const { queries } = this.hold(++this.last, { ...opened, review: whole, reveal }, sharing, version);
    return {
      number: this.last,
      summary: queries.stackSummary(index),
      checklist,
      news: newsOf(stack, optionLeftOut(real, realPlan)),
    };
  }

  private hold(number: number, opened: Opened, sharing: Sharing, version?: Version): Held {
    const queries = queriesOf(opened);
    const source = sourceQueriesOf(async (index) => {
      const bench = await this.benchOf(index);
      const stack = opened.review.stacks[index] as Stack;
      return { bench, stack, version: version ?? bench.real, causes: () => queries.causes(index) };
    });
    this.held[number] = { queries, sharing, source };
    return { queries, sharing, source };
  }

  private benchOf(index: number): Promise<Workbench> {
    return remember(this.benches, index, async () => {
      const plan = this.opened.origins[index]?.plan;
      if (!plan) throw new Refusal("This review does not hold the plan.", "Drop the plan to edit its source.");
      const { Workbench } = await import("../../open/editing/index.ts");
      return Workbench.open(plan).catch((error) => Promise.reject(asRefusal(error)));
    });
  }
}
