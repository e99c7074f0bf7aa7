import { agrees } from "../../../language/agreement.ts";
import { convert } from "../../../language/evaluate/convert.ts";
import { encodeJson } from "../../../language/evaluate/functions/json.ts";
import { asPlanned } from "../../../language/evaluate/holes.ts";
import { traversalsIn } from "../../../language/evaluate/names.ts";
import { hasFailed, plain, type Term } from "../../../language/evaluate/term.ts";
import type { ClosedExpressions } from "../../../language/terragrunt/closed.ts";
import type { Unit } from "../../../language/terragrunt/unit.ts";
import { uniqueBy } from "../../../model/collections.ts";
import { differingPaths } from "../../../model/differing.ts";
import type { Expression } from "../../../model/expression.ts";
import type { Path } from "../../../model/path.ts";
import type { Plan } from "../../../model/plan.ts";
import { childOf, type Fields, isFields, UNKNOWN, Unknown, type Value } from "../../../model/value.ts";
import { dependencyAddress } from "../join/index.ts";
import type { Join } from "../join/join.ts";
import { outputsLater } from "./upstream-values.ts";

/** A part of another unit's outputs. The path starts with the output's name, and is empty for all of them. */
export interface OutputRead {
  join: Join;
  path: Path;
}

/** A root variable that Terragrunt fills from another unit's outputs. */
export interface UnitInput extends OutputRead {
  variable: string;
}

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
  private readonly inputs = new Map<string, Expression>();

  constructor(unit: Unit, joins: Join[], plan: Plan) {
    this.unit = unit;
    this.plan = plan;
    this.joins = new Map(joins.map((join) => [join.name, join]));
    for (const [variable, declared] of plan.configuration.variables) {
      const input = unit.inputOf(variable, declared.default);
      if (input) this.inputs.set(variable, input);
    }
    const isThere = ({ join, path: [name] }: OutputRead): boolean =>
      name === undefined ||
      [join.upstream?.outputs.before, join.upstream?.outputs.after, this.mocksOf(join)].some(
        (side) => childOf(side, name) !== undefined,
      );
    this.uses = [...this.inputs].flatMap(([variable, input]) =>
      this.readBy(input)
        .filter(isThere)
        .map((read) => ({ ...read, variable })),
    );
    const onApplied = this.given((join) => join.upstream?.outputs.before);
    const onMocks = this.given((join) => this.withMocks(join));
    const onPlanned = this.given((join) => join.upstream?.outputs.after);
    this.mocked = joins.filter((join) => {
      const names = this.uses.filter((use) => use.join === join && this.isMocked(use)).map((use) => use.variable);
      const givesPlan = names.filter((name) => this.gives(onMocks, name));
      const isReal = (name: string): boolean => !!this.gives(onApplied, name) || !!this.gives(onPlanned, name);
      return join.upstream
        ? givesPlan.some((name) => !isReal(name))
        : names.length > 0 && givesPlan.length === names.length;
    });
  }

  /** The outputs that the plan was made with. */
  outputsNow(join: Join): Fields | undefined {
    return this.mocked.includes(join) ? this.withMocks(join) : join.upstream?.outputs.before;
  }

  outputsAhead(join: Join): Fields | undefined {
    const { upstream } = join;
    return upstream
      ? outputsLater(upstream.outputs.before, upstream, this.mocked.includes(join) ? this.mocksOf(join) : undefined)
      : this.outputsNow(join);
  }

  /** The variables that will have another value. It is undefined if Terragrunt will fail to work it out. */
  ahead(): Map<string, Value | undefined> {
    const [now, later] = [this.given((join) => this.outputsNow(join)), this.given((join) => this.outputsAhead(join))];
    const changing = this.uses.filter((use) => this.changesIn(use).length > 0);
    const entries = uniqueBy(changing, ({ variable }) => variable).flatMap(({ variable }) => {
      const [old, term] = [this.termOf(now, variable), this.termOf(later, variable)];
      // Something else sets it, or the plan was made after the other unit was applied.
      if (!old || !term || this.gives(now, variable) === false) return [];
      const value =
        hasFailed(term) && !hasFailed(old)
          ? undefined
          : this.filled(variable, asPlanned(term.value), this.plan.variables.get(variable));
      return [[variable, value] as const];
    });
    return new Map(entries);
  }

  /** The outputs that a part of a variable is made from. */
  behind(variable: string, path: Path): OutputRead[] {
    const [{ closed }, input] = [this.unit, this.inputs.get(variable)];
    return input ? this.readBy(path.reduce((whole, step) => closed.part(whole, step), input)) : [];
  }

  /** Also what goes into generated files, such as a provider's settings. */
  allReads(): OutputRead[] {
    const generated = [...this.unit.settings.generate.values()].flatMap((block) => [...block.values()]);
    return [...this.uses, ...generated.flatMap((value) => this.readBy(value))];
  }

  changesIn({ join, path }: OutputRead): Path[] {
    const [now, later] = [this.outputsNow(join), this.outputsAhead(join)].map((side) =>
      path.reduce<Value | undefined>(childOf, side),
    );
    return differingPaths(now, later, path);
  }

  /** A part that cannot be worked out stays as the plan has it, unless it is made from an output that changes. */
  private filled(variable: string, value: Value, planned: Value | undefined, path: Path = []): Value {
    if (isFields(value)) {
      const fields = Object.entries(value).map(([key, part]) => [
        key,
        this.filled(variable, part, childOf(planned, key), [...path, key]),
      ]);
      return Object.fromEntries(fields);
    }
    if (!(value instanceof Unknown)) return value;
    return this.behind(variable, path).some((read) => this.changesIn(read).length > 0) ? UNKNOWN : (planned ?? UNKNOWN);
  }

  private readBy(expression: Expression): OutputRead[] {
    return traversalsIn([expression]).flatMap(({ root, steps: [name, , ...path] }) => {
      const join = root === "dependency" && this.joins.get(dependencyAddress(String(name)));
      return join ? [{ join, path }] : [];
    });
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

  private given(outputsOf: (join: Join) => Value | undefined): ClosedExpressions {
    return this.unit.given((name) => {
      const join = this.joins.get(dependencyAddress(name));
      return join && outputsOf(join);
    });
  }

  private termOf(closed: ClosedExpressions, name: string): Term | undefined {
    const input = this.inputs.get(name);
    const term = input && closed.termOf(input);
    // Terragrunt passes JSON, which Terraform takes for a string where the variable has no type.
    const isText =
      !this.plan.configuration.variables.get(name)?.type && typeof this.plan.variables.get(name) === "string";
    return isText && term?.known && typeof term.value !== "string" ? plain(encodeJson(term.value)) : term;
  }

  /** Whether these outputs give a variable the value that the plan has. Undefined if that cannot be told. */
  private gives(closed: ClosedExpressions, name: string): boolean | undefined {
    const [term, planned] = [this.termOf(closed, name), this.plan.variables.get(name)];
    if (!term || hasFailed(term) || planned === undefined) return undefined;
    const type = this.plan.configuration.variables.get(name)?.type;
    const [own, other] = [term, plain(planned)].map((side) => convert(side, type, (part) => closed.termOf(part)).value);
    const agreement = agrees(own, other);
    return term.known ? agreement === "yes" : agreement === "no" ? false : undefined;
  }
}
