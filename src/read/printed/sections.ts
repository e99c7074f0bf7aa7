import { parseAddress } from "../../model/address.ts";
import { LIMITS } from "../../model/limits.ts";
import { checkInstanceCount } from "../instances.ts";
import type { Stream } from "../log/streams.ts";
import * as wording from "../log/wording.ts";
import { tooMany } from "../refusals.ts";
import { projectCount, projectIn, saysFailed, saysShortened, unchangedCount } from "./comments.ts";
import { type Invocation, readInvocations } from "./invocations.ts";
import { diffLine, Lines } from "./lines.ts";
import { type PrintedResource, readResource } from "./resources.ts";
import type { Sides } from "./sides.ts";
import { BrokenOff, ValueReader } from "./values.ts";

/** What a stream says about one plan. */
export interface Section {
  label: string;
  /** Its root module's folder, where a comment names it. */
  folder?: string;
  resources: PrintedResource[];
  outputs: { name: string; sign: string; sides: Sides }[];
  invocations: Invocation[];
  /** The objects that the refresh listed, each with its id. */
  refreshed: { address: string; deposed?: string; id?: string }[];
  /** From the "Plan:" line. */
  totals?: number[];
  /** The lines outside its diffs. */
  remarks: string[];
  /** The lines after its own, which may go on to apply it. */
  rest: readonly string[];
  /** The text says that resources follow. */
  hasActions: boolean;
  /** Its last line has been read, and only outputs may follow. */
  hasEnded: boolean;
  isShortened: boolean;
  hasFailed: boolean;
  /** The error itself has been read, so what opens a plan after it belongs to another run. */
  sawError?: boolean;
}

const atStart = ({ source }: RegExp): RegExp => new RegExp(`^(?:${source})`);
const [TOTALS, NO_CHANGES, ACTIONS_FOLLOW] = [
  atStart(wording.TOTALS),
  atStart(wording.NO_CHANGES),
  atStart(wording.ACTIONS_FOLLOW),
];
const [DRIFT_FOLLOWS, OUTPUTS_FOLLOW] = [atStart(wording.DRIFT_FOLLOWS), atStart(wording.OUTPUTS_FOLLOW)];
const PLANNING_FAILED = atStart(wording.PLANNING_FAILED);
const ERROR_HEADING = atStart(wording.ERROR_HEADING);
const REFRESH = new RegExp(String.raw`^${wording.OBJECT}: Refreshing state\.\.\.(?: \[id=(.*)\]$)?`, "u");

export const changesOf = ({ resources }: Section): PrintedResource[] =>
  resources.filter(({ section }) => section === "changes");

export const holdsPlan = ({ resources, outputs, totals, hasActions, hasEnded }: Section): boolean =>
  resources.length + outputs.length > 0 || !!totals || hasActions || hasEnded;

function emptySection({ label, folder }: Pick<Section, "label" | "folder">): Section {
  const flags = { hasActions: false, hasEnded: false, isShortened: false, hasFailed: false };
  return { label, folder, resources: [], outputs: [], invocations: [], refreshed: [], remarks: [], rest: [], ...flags };
}

/** Splits a stream into its plans. Lines that belong to none, such as those of `init`, are only remarks. */
export class SectionReader {
  readonly sections: Section[];
  /** How many projects a comment says that it covers. */
  announced = 0;
  /** How many of them it says have no changes. */
  unchanged = 0;
  private isApplying = false;
  private current: Section;
  private hasChanges = false;
  private restStart = 0;
  private readonly lines: Lines;
  private readonly values: ValueReader;

  constructor({ label, lines }: Stream) {
    this.lines = new Lines(lines);
    this.values = new ValueReader(this.lines);
    this.current = emptySection({ label });
    this.sections = [this.current];
    for (let line = this.lines.take(); line !== undefined; line = this.lines.take()) this.read(line.trim());
    this.current.rest = this.lines.since(this.restStart);
  }

  private startNext(project: Pick<Section, "label" | "folder"> = this.current): void {
    this.current.rest = this.lines.since(this.restStart).slice(0, -1);
    this.restStart = this.lines.at;
    if (!holdsPlan(this.current) && !this.current.hasFailed && !this.current.isShortened) this.sections.pop();
    if (this.sections.length >= LIMITS.plansPerFile) throw tooMany("plans", LIMITS.plansPerFile);
    this.current = emptySection(project);
    this.hasChanges = false;
    this.isApplying = false;
    this.sections.push(this.current);
  }

  private read(line: string): void {
    if (line === "") return;
    const resource = line.startsWith("# ") && readResource(line, this.lines, this.values);
    if (resource) this.addResource(resource);
    else if (!this.readActions(line)) this.readOutsideDiff(line);
  }

  private readActions(heading: string): boolean {
    const { current } = this;
    const found = heading.startsWith("# ") && readInvocations(heading, this.lines, current.resources.at(-1));
    if (!found) return false;
    for (const invocation of found.invocations) checkInstanceCount(current.invocations.push(invocation));
    current.isShortened ||= !found.isWhole;
    return true;
  }

  private readOutsideDiff(line: string): void {
    const refresh = line.includes(": Refreshing state") && REFRESH.exec(line);
    const project = projectIn(line);
    const opensPlan =
      refresh || ACTIONS_FOLLOW.test(line) || DRIFT_FOLLOWS.test(line) || line.startsWith("Initializing ");
    const failedWithoutPlan = this.current.hasFailed && !holdsPlan(this.current);
    if (project) this.startNext(project);
    else if (this.isErrorOfAPlan(line)) this.fail();
    else if (opensPlan && (this.current.hasEnded || this.hasChanges)) this.startNext();
    else if (failedWithoutPlan && this.current.sawError && (opensPlan || NO_CHANGES.test(line))) this.startNext();
    const [, address = "", deposed, id] = refresh || [];
    if (refresh && parseAddress(address)?.resource)
      checkInstanceCount(this.current.refreshed.push({ address, deposed, id }));
    else this.readRemark(line);
  }

  /** Without colour, the CLI draws no box around an error, and sets its heading apart by an empty line. */
  private isErrorOfAPlan(line: string): boolean {
    this.isApplying = wording.APPLY_STEP.test(line) || (this.isApplying && !wording.APPLY_END.test(line));
    return !this.isApplying && ERROR_HEADING.test(line) && (line.startsWith("│") || !this.lines.peek()?.trim());
  }

  /** An error after a whole plan belongs to the next run, which printed none. */
  private fail(): void {
    if (this.current.hasEnded && !this.current.hasFailed) this.startNext();
    this.current.hasFailed = true;
    this.current.sawError = true;
  }

  private addResource(resource: PrintedResource): void {
    const isChange = resource.section === "changes";
    if (isChange && this.current.hasEnded) this.startNext();
    this.hasChanges ||= isChange;
    this.restStart = this.lines.at;
    checkInstanceCount(this.current.resources.push(resource));
  }

  private readRemark(line: string): void {
    const totals = TOTALS.exec(line)?.slice(1).map(Number);
    const earlier = this.current.totals ?? [0, 0, 0];
    const saysNoChanges = NO_CHANGES.test(line);
    // A comment repeats the last line of its plan. Another last line belongs to another plan.
    const isAnother = totals ? `${totals}` !== `${earlier}` : saysNoChanges && this.hasChanges;
    if (isAnother && (this.current.hasEnded || saysNoChanges)) this.startNext();
    const section = this.current;
    section.remarks.push(line);
    section.totals = totals ?? section.totals;
    // tfcmt puts the totals above the resources too.
    section.hasEnded ||= saysNoChanges || (!!totals && (this.hasChanges || section.hasActions));
    section.hasActions ||= ACTIONS_FOLLOW.test(line);
    section.isShortened ||= saysShortened(line);
    section.hasFailed ||=
      PLANNING_FAILED.test(line) || saysFailed(line) || line.endsWith("but then encountered a problem:");
    this.announced += projectCount(line) ?? 0;
    this.unchanged += unchangedCount(line) ?? 0;
    if (OUTPUTS_FOLLOW.test(line)) this.readOutputs();
  }

  private readOutputs(): void {
    if (this.current.outputs.length > 0) this.startNext();
    const { lines, current } = this;
    current.hasEnded ||= !this.hasChanges;
    try {
      for (let line = diffLine(lines.peek() ?? ""); /^[-+~]$/.test(line.sign); line = diffLine(lines.peek() ?? "")) {
        lines.take();
        const [name, sides] = this.values.attribute(line) ?? [];
        if (name !== undefined && sides) current.outputs.push({ name, sign: line.sign, sides });
      }
    } catch (error) {
      if (!(error instanceof BrokenOff)) throw error;
      current.isShortened = true;
    }
  }
}
