import type { Path } from "../model/path.ts";
import type { Action, Change, PlannedOutput } from "../model/plan.ts";
import type { Value } from "../model/value.ts";

/** How to get each part of a change out of a file. Each but `undecoded` is called at most once. */
export interface ChangeSource {
  action: Action;
  before(): Value;
  /** Not called for a no-op. */
  after(): Value;
  sensitiveBefore(): Path[];
  sensitiveAfter(): Path[];
  /** The bytes or JSON behind `before`, as text. */
  undecoded?(): string | undefined;
}

/** Most of a large plan is unchanged and never looked at, so nothing is decoded before it is asked for. */
export class LazyChange implements Change {
  readonly action: Action;
  readonly #source: ChangeSource;
  #before?: Value;
  #after?: Value;
  #sensitiveBefore?: Path[];
  #sensitiveAfter?: Path[];

  constructor(source: ChangeSource) {
    this.action = source.action;
    this.#source = source;
  }

  get before(): Value {
    this.#before ??= this.#source.before();
    return this.#before;
  }

  get after(): Value {
    this.#after ??= this.action === "no-op" ? this.before : this.#source.after();
    return this.#after;
  }

  get sensitiveBefore(): Path[] {
    this.#sensitiveBefore ??= this.#source.sensitiveBefore();
    return this.#sensitiveBefore;
  }

  get sensitiveAfter(): Path[] {
    this.#sensitiveAfter ??= this.#source.sensitiveAfter();
    return this.#sensitiveAfter;
  }

  undecoded(): string | undefined {
    return this.action === "no-op" ? this.#source.undecoded?.() : undefined;
  }
}

export function plannedOutput(name: string, source: ChangeSource): PlannedOutput {
  return Object.assign(new LazyChange(source), { name });
}

export function unchanged(value: () => Value, sensitive: () => Path[]): ChangeSource {
  return { action: "no-op", before: value, after: value, sensitiveBefore: sensitive, sensitiveAfter: sensitive };
}

/** An output is sensitive as a whole or not at all. */
export function wholly(sensitive: boolean): () => Path[] {
  return () => (sensitive ? [[]] : []);
}

/** Turns the CLI's list of actions into one word. */
export function actionOf(actions: readonly string[]): Action {
  const joined = actions.join(",");
  if (joined === "delete,create" || joined === "create,delete") return "replace";
  // No CLI lists "replace". It is kept as written like any unknown action, and must not pass for our own word.
  return joined === "replace" ? "[replace]" : joined || "no-op";
}

export function createsFirst(actions: readonly string[]): true | undefined {
  return actions.join(",") === "create,delete" || undefined;
}
