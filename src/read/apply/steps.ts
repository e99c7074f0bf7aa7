import type { ApplyLog, Invoked, LoggedError, LoggedStep, StepAction } from "../../model/applied.ts";
import { append } from "../../model/collections.ts";
import { LIMITS } from "../../model/limits.ts";
import { canonicalAddress } from "../identity.ts";
import { tooMany } from "../refusals.ts";

/** The block that an error says it is in: `resource "aws_vpc" "main"`. */
export function blockIn(context: string | null | undefined): string | undefined {
  const [, mode, type, name] = /(resource|data) "([^"]+)" "([^"]+)"/.exec(context ?? "") ?? [];
  return type && `${mode === "data" ? "data." : ""}${type}.${name}`;
}

/** Builds the log of one run from its events. The line that ends a step does not always name its deposed object. */
export class LogBuilder {
  readonly log: ApplyLog;
  stepsBeforeError = 0;
  private readonly runningActions = new Map<string, Invoked>();
  private readonly running = new Map<string, LoggedStep[]>();

  constructor(label: string) {
    this.log = { label, steps: [], invocations: [], errors: [] };
  }

  start(written: string, action: StepAction, details: Pick<LoggedStep, "deposed" | "id"> = {}): LoggedStep {
    const step: LoggedStep = { address: canonicalAddress(written), action, state: "running", ...details };
    if (this.log.steps.push(step) > 2 * LIMITS.instances) throw tooMany("steps", 2 * LIMITS.instances);
    append(this.running, `${action} ${step.address}`, step);
    return step;
  }

  /** A log that has lost its start may end a step that it never started. */
  find(address: string, action: StepAction, deposed?: string): LoggedStep {
    const open = this.running.get(`${action} ${canonicalAddress(address)}`)?.filter(({ state }) => state === "running");
    this.log.lacksStart ||= !open?.length;
    return open?.find((step) => step.deposed === deposed) ?? open?.[0] ?? this.start(address, action, { deposed });
  }

  end(step: LoggedStep, state: "done" | "failed", seconds: number | undefined): void {
    Object.assign(step, { state, seconds });
    const key = `${step.action} ${step.address}`;
    this.running.set(key, this.running.get(key)?.filter((other) => other !== step) ?? []);
  }

  addError(error: LoggedError): void {
    if (this.log.errors.push(error) === 1) this.stepsBeforeError = this.log.steps.length;
  }

  noteAction(address: string, trigger: string | undefined, state: Invoked["state"]): void {
    const key = `${address} ${trigger}`;
    const started = state === "running" ? undefined : this.runningActions.get(key);
    const run = started ?? { address: canonicalAddress(address), trigger: trigger && canonicalAddress(trigger), state };
    if (!started && this.log.invocations.push(run) > LIMITS.instances) throw tooMany("actions", LIMITS.instances);
    run.state = state;
    if (state === "running") this.runningActions.set(key, run);
    else this.runningActions.delete(key);
  }

  noteProvisioner(address: string): void {
    for (const step of this.running.get(`create ${canonicalAddress(address)}`) ?? []) step.provisioned = true;
  }
}
