import { suspectOf } from "../../explain/guess/suspects.ts";
import { changeKind } from "../../explain/reasons/reason.ts";
import type { Tracing } from "../../explain/reasons/tracing.ts";
import { blame } from "../../explain/trace/blame.ts";
import { isUpgrade } from "../../explain/trials/trials.ts";
import { placesOf } from "../../language/edits/edit.ts";
import { findChild, shapeOf } from "../../language/evaluate/access.ts";
import type { Evaluator } from "../../language/evaluate/evaluator.ts";
import { output } from "../../language/evaluate/resolve.ts";
import type { Term } from "../../language/evaluate/term.ts";
import { isManaged } from "../../language/module-tree.ts";
import { uniqueBy } from "../../model/collections.ts";
import { differingPaths } from "../../model/differing.ts";
import type { Place } from "../../model/expression.ts";
import { type Joined, NOT_JOINED, type OutputOrigin } from "../../model/forecast.ts";
import { formatPath, type Path } from "../../model/path.ts";
import type { Output } from "../../model/review.ts";
import { type Value, valueAt } from "../../model/value.ts";
import type { Masker } from "../../secrets/masker.ts";
import { placesAt, secretPathsIn } from "../../secrets/places.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { Excerpts } from "./excerpts.ts";

const MAX_FIELDS = 20;
const MAX_LINES = 4;

function termAt(evaluator: Evaluator, [name, ...steps]: Path): Term {
  const whole = output(evaluator, evaluator.tree.root, String(name));
  return steps.reduce((part, step) => findChild(part, step) ?? shapeOf(part), whole);
}

/** Finds where the changes to a plan's outputs start, so that a chain in another stack can go on into this one. */
export class OutputOrigins {
  private readonly tracing: Tracing;
  private readonly secrets: Secrets;
  private readonly masker: Masker;
  private readonly excerpts: Excerpts;

  constructor(tracing: Tracing, secrets: Secrets, masker: Masker, excerpts: Excerpts) {
    this.tracing = tracing;
    this.secrets = secrets;
    this.masker = masker;
    this.excerpts = excerpts;
  }

  of(shown: Output[]): Joined | undefined {
    const outputOrigins = this.tracing.tree.plan.outputs.flatMap(({ name, action, before, after }, at) => {
      if (action !== "update") return [];
      const secret = placesAt([shown[at]?.before, shown[at]?.after].flatMap((side) => secretPathsIn(side, [name])));
      return differingPaths(before, after, [name])
        .slice(0, MAX_FIELDS)
        .map((path) => ({
          path: this.masker.safePath(path, secret),
          ...this.originOf(path, valueAt(before, path.slice(1))),
        }));
    });
    return outputOrigins.length > 0 ? { ...NOT_JOINED, outputOrigins } : undefined;
  }

  private originOf(path: Path, old: Value | undefined): Omit<OutputOrigin, "path"> {
    const term = termAt(this.tracing.after, path);
    const reach = this.tracing.pending
      .walk(term)
      .reaches.find((one) => changeKind(one) && one.resources.every(isManaged));
    const [resource] = reach?.resources ?? [];
    if (reach && resource) {
      const attribute = this.masker.safePath(reach.path, this.secrets.placesOf(resource.block));
      return { source: { address: resource.instance.address, path: attribute }, lines: [] };
    }
    const found = blame(term, old).flatMap((part) => this.tracing.everything.walk(part.term).origins);
    const scalars = found.filter(({ isCollection }) => !isCollection);
    const suspects = uniqueBy(
      [...scalars, ...found.filter(() => scalars.length === 0 || Array.isArray(term.value))]
        .map(({ origin }) => suspectOf(origin))
        .reverse(),
      ({ identity }) => identity,
    ).reverse();
    const edits = this.editsBehind(path);
    if (edits.length === 0)
      return { lines: suspects.slice(0, MAX_LINES).map(({ name, place }) => this.line(name, place)) };
    return { proved: true, lines: edits.slice(0, MAX_LINES) };
  }

  private editsBehind(path: Path): OutputOrigin["lines"] {
    const { proof } = this.tracing;
    if (!proof) return [];
    const candidates = proof.candidatesIn(proof.reach.of([{ module: "", block: `output.${path[0]}` }]));
    const { steps, isSure } = proof.trials.outcomeOf(candidates, (a, b) =>
      proof.effects.between(termAt(a.evaluator, path), termAt(b.evaluator, path)),
    );
    return (isSure ? steps : [])
      .flatMap((step) => (isUpgrade(step) ? step.edits : [step]))
      .map((edit) => {
        const { target } = edit;
        const name =
          target.kind === "block"
            ? target.block
            : target.kind === "assignment"
              ? `var.${target.variable}`
              : target.kind === "file"
                ? target.file
                : formatPath([target.provider]);
        return this.line(name, placesOf(edit).after);
      });
  }

  private line(name: string, place: Place | undefined): OutputOrigin["lines"][number] {
    return { name: this.secrets.scrubber.scrub(name, true), excerpt: this.excerpts.add(place) };
  }
}
