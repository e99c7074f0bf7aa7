// The arguments of one instance, and how far they can be trusted.

import { findChild } from "../language/evaluate/access.ts";
import type { Evaluator } from "../language/evaluate/evaluator.ts";
import { providerSetting } from "../language/evaluate/provider-setting.ts";
import { coreOf, hasFailed, hasMark, Mark, partsOf, type Term } from "../language/evaluate/term.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import type { Path } from "../model/path.ts";
import type { Doubt } from "../model/prediction.ts";
import { childOf, type Fields, isFields, sameValue, Unknown, type Value } from "../model/value.ts";
import { providerSettingFor } from "../providers/settings.ts";

export class Given {
  readonly terms = new Map<string, Term>();
  readonly values: Fields;
  private readonly evaluator: Evaluator;
  private readonly resource: ResourceInstance;

  constructor(evaluator: Evaluator, resource: ResourceInstance) {
    this.evaluator = evaluator;
    this.resource = resource;
    const values = Array.from(resource.declaration?.arguments ?? [], ([name, { kind }]): [string, Value] => {
      const term = evaluator.argument(resource, name);
      if (term) this.terms.set(name, term);
      // Dynamic blocks that make no block leave the argument unset.
      return [name, kind === "blocks" && sameValue(term?.value, []) ? null : (term?.value ?? null)];
    });
    this.values = Object.fromEntries(values);
  }

  /** A setting of its provider block, by its own name or by that of the attribute which inherits it. */
  setting(name: string): Term | undefined {
    const path = providerSettingFor(this.resource.instance.provider, name)?.path ?? [name];
    return providerSetting(this.evaluator, this.resource, path);
  }
}

/** The smallest part of a term that holds the value at a path. */
export function partAt(whole: Term, path: Path): Term {
  let term = whole;
  for (const step of path) {
    const part = findChild(term, step);
    if (!part || hasFailed(part)) break;
    term = part;
  }
  return term;
}

/** The first term inside that has a mark and passes a test. */
function search(start: Term, mark: number, isWanted: (term: Term) => boolean): Term | undefined {
  const seen = new Set([start]);
  for (const term of seen) {
    if (isWanted(term)) return term;
    const parts = term.kind === "via" ? [term.inner, term.passage.control] : [...partsOf(term), ...term.from];
    for (const part of parts) if (part && hasMark(part, mark)) seen.add(part);
  }
  return undefined;
}

/** Why Terraform may have another value than whyplan, if it may. */
export function doubtOf(term: Term | undefined): Doubt | undefined {
  if (!term) return undefined;
  if (hasMark(term, Mark.unsure)) {
    const source = search(term, Mark.unsure, ({ kind }) => kind === "read");
    return { kind: "upstream", from: source?.kind === "read" ? source.resource.block : undefined };
  }
  return !term.known && hasMark(term, Mark.gaveUp) ? { kind: "value" } : undefined;
}

/** Whether evaluating it is sure to end in an error. A block does not fail with its arguments. */
export function isFailing(term: Term): boolean {
  if (term.known || !hasMark(term, Mark.gaveUp)) return false;
  return hasFailed(term) ? !hasMark(term, Mark.unsure) : partsOf(coreOf(term)).some(isFailing);
}

/** The places in a value that its expression makes sensitive. */
export function sensitivePaths(term: Term, path: Path): Path[] {
  if (!hasMark(term, Mark.sensitive)) return [];
  const core = coreOf(term);
  const steps =
    core.kind === "object"
      ? [...core.fields.keys()]
      : core.kind === "list" && !core.isSet
        ? [...core.items.keys()]
        : [];
  const inner = steps.flatMap((step) => sensitivePaths(partAt(term, [step]), [...path, step]));
  return inner.length > 0 && core === term ? inner : [path];
}

/** Equality in which one unknown is as good as another, unless `fits` says otherwise. */
export function sameGiven(
  a: Value | undefined,
  b: Value | undefined,
  fits?: (a: Unknown, b: Unknown) => boolean,
): boolean {
  if (a instanceof Unknown || b instanceof Unknown)
    return a instanceof Unknown && b instanceof Unknown && (!fits || fits(a, b));
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => sameGiven(item, b[at], fits));
  if (!isFields(a) || !isFields(b)) return sameValue(a, b);
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameGiven(a[key], childOf(b, key), fits))
  );
}

/** Whether the provider is sure to be given the same by both. */
export function isSameTerm(a: Term | undefined, b: Term | undefined): boolean {
  if (doubtOf(a) || doubtOf(b) || !sameGiven(a?.value ?? null, b?.value ?? null)) return false;
  if (!a || !b) return true;
  const isMarkedAlike = (mark: number): boolean => hasMark(a, mark) === hasMark(b, mark);
  return isMarkedAlike(Mark.sensitive) && (a.known || isMarkedAlike(Mark.pending));
}
