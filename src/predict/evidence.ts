// What the real plan shows of an instance that is predicted again.

import type { ResourceInstance } from "../language/module-tree.ts";
import { unique } from "../model/collections.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { childOf, hasUnknown, isEmpty, sameValue, valueAt } from "../model/value.ts";
import { providerSettings } from "../providers/settings.ts";
import type { EditedSince } from "./edited.ts";
import { doubtOf, Given, isSameTerm, sameGiven } from "./given.ts";
import type { Difference } from "./provider/propose.ts";

const argumentOf = ({ path }: Difference): string => String(path[0]);

/** The same object in the real plan, with the arguments that it had there. */
export class Evidence {
  readonly resource: ResourceInstance;
  readonly instance: PlannedInstance;
  readonly given: Given;
  /** The arguments that differ from the real plan's, and the attributes whose setting in the provider block does. */
  readonly edited: Set<string>;
  readonly isProviderEdited: boolean;

  constructor(real: ResourceInstance, predicted: ResourceInstance, given: Given, since: EditedSince) {
    this.resource = real;
    this.instance = real.instance;
    this.given = new Given(since.earlier.evaluator, real);
    const { module, declaration } = predicted;
    // A value that whyplan cannot work out is still the same if nothing that it is made from is edited.
    const isUntouched = (name: string): boolean =>
      real.instance.address === predicted.instance.address &&
      !!declaration &&
      !since.keys(module, real.declaration, declaration) &&
      !since.differs(module, real.declaration?.arguments.get(name), declaration.arguments.get(name));
    const names = unique([...given.terms.keys(), ...this.given.terms.keys()]).filter(
      (name) =>
        !isSameTerm(given.terms.get(name), this.given.terms.get(name)) &&
        !(doubtOf(given.terms.get(name)) && isUntouched(name)),
    );
    const isSameProvider =
      real.module.address === module.address &&
      real.declaration?.provider === declaration?.provider &&
      !since.provider(module, declaration?.provider ?? "");
    this.isProviderEdited = !isSameProvider;
    const settings = isSameProvider ? [] : [...providerSettings(real.instance.provider).keys(), "ignore_tags"];
    this.edited = new Set([
      ...names,
      ...settings.filter((name) => !isSameTerm(given.setting(name), this.given.setting(name))),
    ]);
    for (const [name, { mergedWith = "" }] of providerSettings(real.instance.provider))
      if (mergedWith && [...this.edited].some((edited) => edited.endsWith(mergedWith))) this.edited.add(name);
  }

  /**
   * Corrects the differences that the real plan had too. `then` are those that whyplan finds in the real plan's own
   * configuration. Where that plan shows no change, the provider overlooks them.
   */
  corrected(differences: Difference[], then: Difference[], isIgnoredAlike: boolean): Difference[] {
    const key = ({ path }: Difference): string => JSON.stringify(path);
    const twins = new Map(then.map((one) => [key(one), one]));
    const isRepeated = (one: Difference): boolean => {
      const twin = twins.get(key(one));
      if (!twin || !this.edited.has(argumentOf(one)))
        return !!twin || (isIgnoredAlike && !this.edited.has(argumentOf(one)));
      return [one, twin].every(({ doubt }) => !doubt || doubt.kind === "alike") && sameGiven(one.value, twin.value);
    };
    const kept = differences.flatMap((one) =>
      isRepeated(one) ? this.asPlanned(one) : [this.asEdited(one, twins.has(key(one)))],
    );
    // The real plan should have changed these and did not, so whyplan does not understand what is made of them.
    const missed = then
      .filter(
        (one) =>
          !one.doubt &&
          /^(update|replace)$/.test(one.effect ?? "") &&
          this.edited.has(argumentOf(one)) &&
          !this.changes(argumentOf(one)),
      )
      .filter((one) => !differences.some((other) => key(other) === key(one) && isRepeated(other)))
      .map((one): Difference => ({ ...one, doubt: { kind: "mismatch" }, isUnlikely: true }));
    return [...kept, ...missed, ...this.unexplained(then.flatMap((one) => this.asPlanned(one)))];
  }

  /** An argument that the edit really adds or removes is no default that the provider overlooks. */
  private asEdited(difference: Difference, hadTwin: boolean): Difference {
    const { path, value, doubt } = difference;
    const [written, stored] = [valueAt(this.given.values, path), valueAt(this.instance.before, path)];
    const comesOrGoes = isEmpty(stored) ? isEmpty(written) && !isEmpty(value) : !isEmpty(written) && isEmpty(value);
    return doubt?.kind === "alike" && !hadTwin && comesOrGoes ? { ...difference, isUnlikely: false } : difference;
  }

  private changes(name: string): boolean {
    const { action, before, after } = this.instance;
    return action !== "no-op" && !sameValue(childOf(before, name), childOf(after, name));
  }

  private asPlanned(difference: Difference): Difference[] {
    const { action, replacePaths, reason } = this.instance;
    const name = argumentOf(difference);
    const forces = replacePaths.some(([first]) => first === name);
    // A replacement shows differences that the provider otherwise overlooks.
    const isLaidBare = action === "replace" && !forces && (difference.isUnlikely || difference.effect === "replace");
    if (reason === "replace_because_tainted") return [difference];
    if (!this.changes(name) || isLaidBare) return [];
    const effect =
      forces && difference.effect !== "update" ? "replace" : forces && !this.edited.has(name) ? "replace" : "update";
    return [{ ...difference, effect, doubt: undefined, isUnlikely: false }];
  }

  /** What the real plan does beyond these differences is the provider's or the cloud's doing, and may well happen again. */
  private unexplained(explaining: Difference[]): Difference[] {
    const { action, replacePaths, after, provider } = this.instance;
    const explained = new Set(explaining.map(argumentOf));
    const mirrors = [...providerSettings(provider).values()].map(({ mirror }) => mirror);
    const forcing = replacePaths.filter(([name]) => !explained.has(String(name)) && !mirrors.includes(String(name)));
    const isUnexplained = (name: string): boolean =>
      !explained.has(name) && this.changes(name) && this.given.terms.has(name) && !hasUnknown(childOf(after, name));
    const updated = action === "update" ? Object.keys(after ?? {}).filter(isUnexplained) : [];
    const paths =
      forcing.length > 0
        ? forcing
        : updated.length > 0
          ? updated.map((name) => [name])
          : action === "update" && explained.size === 0
            ? [[]]
            : [];
    const effect = forcing.length > 0 ? "replace" : "update";
    return paths.map((path) => ({
      path,
      value: childOf(after, path[0] ?? "") ?? null,
      effect,
      doubt: { kind: "mismatch" },
    }));
  }
}
