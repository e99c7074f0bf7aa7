/** The parts that can be left out of a long comment, and their names in its footer. */
const PARTS = {
  harmlessDiffs: "diffs of changes that destroy nothing",
  sectionItems: "items of the collapsed lists",
  diffs: "diffs of replacements",
  chains: "chains",
  harmlessRows: "addresses of changes that destroy nothing",
  harmlessCauses: "causes that destroy nothing",
  findingSteps: "steps and fixes of findings",
  causes: "causes, leaving a plain list of what is destroyed",
  forecasts: "forecasts",
  rows: "rows of causes",
  stacks: "stacks",
  notices: "notices",
  findings: "findings",
  destroys: "destroyed resources",
} as const;
export type Part = keyof typeof PARTS;

type Caps = Partial<Record<Part, number>>;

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
export class Budget {
  private readonly left: Caps;
  private readonly refused = new Set<Part>();
  private readonly granted = new Set<Part>();

  constructor(caps: Caps) {
    this.left = { ...caps };
  }

  allows(part: Part): boolean {
    const left = this.left[part] ?? Number.POSITIVE_INFINITY;
    this.left[part] = left - 1;
    (left > 0 ? this.granted : this.refused).add(part);
    return left > 0;
  }

  hasRunOut(part: Part): boolean {
    return this.refused.has(part);
  }

  take<Item>(part: Part, items: Item[]): Item[] {
    return items.filter(() => this.allows(part));
  }

  /** In the order in which they go. */
  dropped(): string[] {
    const parts = (Object.keys(PARTS) as Part[]).filter((part) => this.refused.has(part));
    return parts.map((part) => `${this.granted.has(part) ? "some" : "the"} ${PARTS[part]}`);
  }
}

/** From the fullest draft to the barest. */
export function* budgets(): Iterable<Budget> {
  const caps: Caps = {};
  for (const step of STEPS) yield new Budget(Object.assign(caps, step));
}
