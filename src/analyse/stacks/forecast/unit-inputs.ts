import type { Path } from "../../../model/path.ts";
import type { Plan } from "../../../model/plan.ts";
import { type Fields, isFields, type Value } from "../../../model/value.ts";
import { agrees } from "../../agreement.ts";
import { convert } from "../../evaluate/convert.ts";
import type { Evaluator } from "../../evaluate/evaluator.ts";
import { encodeJson } from "../../evaluate/functions/json.ts";
import { variable } from "../../evaluate/resolve.ts";
import { encoded, hasFailed, hasMark, Mark, type Term, via } from "../../evaluate/term.ts";
import type { ResourceInstance } from "../../module-tree.ts";
import { Walker } from "../../trace/walk.ts";
import { dependencyAddress } from "../join/index.ts";
import type { Join } from "../join/join.ts";
import type { Unit } from "../join/terragrunt.ts";
import { NextPlan } from "./next-plan.ts";
import { readAhead } from "./upstream-values.ts";

/** A root variable that Terragrunt fills from another unit's outputs. */
export interface UnitInput {
  variable: string;
  join: Join;
  /** Starts with the output's name. Empty if it takes all the outputs. */
  path: Path;
}

type OutputsOf = (join: Join) => Value | undefined;

/**
 * A plan records its variables, but not the outputs that Terragrunt made them from. So `inputs` is evaluated on the
 * applied outputs, on the planned ones and on the mocks, to see which of them give the plan's variables.
 */
export class UnitInputs {
  /** Which variables take which outputs. */
  readonly uses: UnitInput[];
  /** The dependencies for which the plan has `mock_outputs`. */
  readonly mocked: Join[];
  private readonly unit: Unit;
  private readonly plan: Plan;
  private readonly joins: Map<string, Join>;
  private readonly current: Evaluator;
  /** The variables whose value is not what the outputs give, because something else sets it or has moved on. */
  private readonly setOtherwise = new Set<string>();

  constructor(unit: Unit, joins: Join[], current: Evaluator) {
    this.unit = unit;
    this.current = current;
    this.plan = current.tree.plan;
    this.joins = new Map(joins.map((join) => [join.name, join]));
    const onApplied = this.tried((join) => join.upstream?.outputs.before);
    const onMocks = this.tried((join) => this.withMocks(join));
    const onPlanned = this.tried((join) => join.upstream?.outputs.after);
    this.uses = [onMocks, onPlanned].flatMap(({ uses }) => uses);
    this.mocked = joins.filter((join) => {
      const names = onMocks.uses.filter((use) => use.join === join && this.isMocked(use)).map((use) => use.variable);
      const givesPlan = names.filter((name) => onMocks.gives(name));
      const isReal = (name: string): boolean => !!onApplied.gives(name) || onPlanned.gives(name) === true;
      return join.upstream
        ? givesPlan.some((name) => !isReal(name))
        : names.length > 0 && givesPlan.length === names.length;
    });
    for (const { variable: name, join } of this.uses)
      if (onApplied.gives(name) === false && !this.mocked.includes(join)) this.setOtherwise.add(name);
  }

  /** Gives the next plan the variables that it will have. */
  applyTo(next: NextPlan, onResource: (resource: ResourceInstance, join: Join) => void): void {
    const resources = this.addResources(next, (join) =>
      this.mocked.includes(join) ? this.withMocks(join) : join.upstream?.outputs.before,
    );
    for (const [resource, join] of resources) {
      readAhead(next, resource, join);
      onResource(resource, join);
    }
    for (const [name, term] of this.termsIn(next, resources)) {
      const differs = next.influencesOn(term).length > 0 || next.nearbyInfluences(term).length > 0;
      if (differs && !this.setOtherwise.has(name)) next.evaluator.inputs.set(name, term);
    }
  }

  private mocksOf({ name }: Join): Fields {
    const mocks = this.unit.dependencies.find((dependency) => dependencyAddress(dependency.name) === name)?.mocks;
    return isFields(mocks) ? mocks : {};
  }

  private isMocked({ join, path: [output] }: UnitInput): boolean {
    return output !== undefined && Object.hasOwn(this.mocksOf(join), output);
  }

  /** Depending on its merge strategy, Terragrunt uses the mocks for all outputs, or for those that the state lacks. */
  private withMocks(join: Join): Fields {
    return { ...join.upstream?.outputs.before, ...this.mocksOf(join) };
  }

  private addResources(next: NextPlan, outputsOf: OutputsOf): Map<ResourceInstance, Join> {
    const entries = [...this.joins.values()].flatMap((join) => {
      const outputs = outputsOf(join);
      return outputs === undefined
        ? []
        : [[next.add({ module: next.tree.root, block: join.name }, undefined, { outputs }), join] as const];
    });
    return new Map(entries);
  }

  private termsIn(next: NextPlan, resources: Map<ResourceInstance, Join>): Map<string, Term> {
    const { evaluator, tree } = next;
    const byName = new Map(
      Array.from(resources, ([resource, { name }]) => [name, evaluator.objects.valueOf(evaluator, resource, [])]),
    );
    const terms = new Map<string, Term>();
    for (const [name, input] of this.unit.inputs((dependency) => byName.get(dependencyAddress(dependency)))) {
      const declared = this.plan.configuration.variables.get(name);
      if (!declared || !hasMark(input, Mark.pending)) continue;
      // Terragrunt passes JSON, which Terraform takes for a string where the variable has no type.
      const isText =
        !declared.type &&
        typeof this.plan.variables.get(name) === "string" &&
        input.known &&
        typeof input.value !== "string";
      const site = { role: "default", name: ["var", name], module: tree.root.node } as const;
      const given = isText ? encoded(input, "json", encodeJson(input.value)) : input;
      const term = convert(given, declared.type, (expression) =>
        evaluator.evaluateSite({ ...site, expression }, tree.root),
      );
      terms.set(name, declared.sensitive ? via(term, { sensitive: true }) : term);
    }
    return terms;
  }

  /** `gives` says whether these outputs give a variable the value that the plan has. Undefined if it cannot be told. */
  private tried(outputsOf: OutputsOf): { uses: UnitInput[]; gives(name: string): boolean | undefined } {
    const next = new NextPlan(Object.create(this.plan, { instances: { value: [] } }), () => false);
    const resources = this.addResources(next, outputsOf);
    for (const resource of resources.keys()) next.change(resource, "update", resource.instance.after, []);
    const terms = this.termsIn(next, resources);
    const walker = new Walker(true);
    const uses = [...terms].flatMap(([name, term]) =>
      walker.walk(term).reaches.flatMap(({ resources: [resource], path }) => {
        const join = resource && resources.get(resource);
        return join ? [{ variable: name, join, path: path.slice(1) }] : [];
      }),
    );
    const gives = (name: string): boolean | undefined => {
      const [term, planned] = [terms.get(name), variable(this.current, this.current.tree.root, name)];
      if (!term || hasFailed(term)) return undefined;
      if (term.known) return agrees(term.value, planned.value) === "yes";
      return agrees(term.value, planned.value) === "no" ? false : undefined;
    };
    return { uses, gives };
  }
}
