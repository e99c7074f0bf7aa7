import { type AnalyseOptions, analyse } from "../analyse/index.ts";
import { type Location, StackJoiner } from "../analyse/stacks/index.ts";
import type { Plan } from "../model/plan.ts";
import type { Stack } from "../model/review.ts";
import { UNIT_FILE } from "../read/source/terragrunt.ts";
import type { Input, OpenOptions } from "./input.ts";
import { stackFolder } from "./search.ts";

const NOT_JOINED = "whyplan could not finish joining the stacks. A forecast may be missing.";

/** Analyses the plans of one Review, and keeps of each what it takes to join them at the end. */
export class Joining {
  /** Set as soon as it is known that the Review will have more than one stack. */
  isSeveral: boolean;
  private hasFailed = false;
  private readonly stacks: Stack[] = [];
  private readonly options: OpenOptions;
  private readonly joiner = new StackJoiner({
    again: (plan) => this.analyse(plan),
    next: (plan, extend) => analyse(plan, { unchangedValues: false, fingerprints: false, extend }),
  });

  constructor(options: OpenOptions, isSeveral: boolean) {
    this.options = options;
    this.isSeveral = isSeveral;
  }

  /** Finds where a plan lies. One that lies in a Terragrunt unit gets the unit's files. */
  async locate(plan: Plan, input: Input): Promise<Location> {
    const folder = stackFolder(input.file.name) || ".";
    const files = (input.folderAt ?? this.options.folderAt)?.(folder);
    if (files?.read(UNIT_FILE)) await (await import("./terragrunt.ts")).applyUnit(plan, files);
    return { folder, files };
  }

  analyse(plan: Plan, onMasker?: AnalyseOptions["onMasker"]): Stack {
    const { unchangedValues, fingerprints } = this.options;
    return analyse(plan, { unchangedValues, fingerprints, onMasker, outputOrigins: this.isSeveral });
  }

  add(plan: Plan, stack: Stack, location: Location): void {
    this.stacks.push(stack);
    this.guarded(() => this.joiner.add(plan, stack, location));
  }

  finish(): void {
    this.guarded(() => this.joiner.join());
    for (const { detail } of this.hasFailed ? this.stacks : []) detail.problems.push(NOT_JOINED);
  }

  /** Each plan has been read by now, and is worth showing even if a damaged value in one stops the join. */
  private guarded(step: () => void): void {
    try {
      step();
    } catch {
      this.hasFailed = true;
    }
  }
}
