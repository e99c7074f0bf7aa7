import { PRIORITIES, type Priority, type Room } from "../document/blocks.ts";

type Caps = Partial<Record<Priority, number>>;

const halvings = [400, 200, 100, 50, 25, 12, 6, 3, 1];

/** Each step tightens the one before. Findings and destroys go last. */
const STEPS: Caps[] = [
  {},
  { harmlessDiffs: 20 },
  { harmlessDiffs: 0, sectionItems: 10 },
  { diffs: 20, chains: 20 },
  { harmlessRows: 100, harmlessCauses: 40 },
  { diffs: 5, chains: 5, findingSteps: 10 },
  { diffs: 0, chains: 0, sectionItems: 0, harmlessRows: 0, harmlessCauses: 10 },
  { harmlessCauses: 0, findingSteps: 0 },
  { causes: 0 },
  ...halvings.map((count) => ({
    forecasts: count,
    rows: count,
    stacks: count,
    notices: 2 * count,
    findings: count,
    destroys: 2 * count,
  })),
];

/** Counts what one draft uses of each part, and remembers which ran out. */
export class Budget implements Room {
  readonly view = "comment";
  private readonly left: Caps;
  private readonly refused = new Set<Priority>();
  private readonly granted = new Set<Priority>();

  constructor(caps: Caps) {
    this.left = { ...caps };
  }

  allows(part: Priority): boolean {
    const left = this.left[part] ?? Number.POSITIVE_INFINITY;
    this.left[part] = left - 1;
    (left > 0 ? this.granted : this.refused).add(part);
    return left > 0;
  }

  /** In the order in which they go. */
  dropped(): string[] {
    const parts = (Object.keys(PRIORITIES) as Priority[]).filter((part) => this.refused.has(part));
    return parts.map((part) => `${this.granted.has(part) ? "some" : "the"} ${PRIORITIES[part]}`);
  }
}

/** From the fullest draft to the barest. */
export function* budgets(): Iterable<Budget> {
  const caps: Caps = {};
  for (const step of STEPS) yield new Budget(Object.assign(caps, step));
}
