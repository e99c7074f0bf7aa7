// What a data source was asked for, and which managed object that is.

import { inSamePlace, namesIn, textsAt, valuesAt } from "../language/attributes.ts";
import type { DeclaredBlock } from "../language/evaluate/declared-block.ts";
import { keysOf } from "../language/evaluate/instances.ts";
import { isManaged, isPending, type ModuleInstance, type ResourceInstance } from "../language/module-tree.ts";
import { formatKey, within } from "../model/address.ts";
import { append, remember, unique } from "../model/collections.ts";
import type { ResourceBlock } from "../model/configuration.ts";
import type { Evidence } from "../model/review-parts.ts";
import { childOf, hasUnknown, type Value } from "../model/value.ts";
import { lookupRows } from "../providers/index.ts";
import type { Lookup, Naming } from "../providers/knowledge.ts";
import type { Inspection } from "./inspection.ts";
import { type Criterion, criteriaOf, listedType, meets, textAt } from "./searches.ts";

/** A read that is done, or tried, while planning. */
export interface Query {
  address: string;
  type: string;
  module: ModuleInstance;
  declaration: ResourceBlock;
  given: Value;
  /** Missing where the read failed, or was never reached. */
  result?: Value;
}

export interface Match {
  managed: ResourceInstance;
  evidence: Evidence;
  /** The read gives a list, which this object joins or leaves. */
  isListed?: boolean;
}

const MAX_EXPANDED = 10_000;
const MAX_NAMESAKES = 50;
const MAX_SEARCHED = 200;
/** The cloud gives these out, so two that differ belong to two objects, whatever their names. */
const GIVEN_ID = /^(?:[a-z]+-[0-9a-f]{8,}|[A-Z0-9]{12,})$/;
const NAME = /^(?:name|id|arn|bucket)$|_(?:name|identifier)$/;

function waysOf(type: string, declaration: ResourceBlock): Pick<Lookup, "managed" | "by" | "narrowedBy">[] {
  const rows = lookupRows(type);
  if (rows.length > 0) return [...rows];
  const names = [...declaration.arguments.keys()];
  const naming = (chosen: string[]): Naming => Object.fromEntries(chosen.map((name) => [name, [name]]));
  const by = names.filter((name) => NAME.test(name));
  return by.length > 0 ? [{ managed: [type], by: naming(by), narrowedBy: naming(names) }] : [];
}

/** Finds the changing objects that reads look up. */
export class Lookups {
  private readonly inspection: Inspection;
  private readonly indexes = new Map<string, Map<string, ResourceInstance[]>>();
  private readonly changingTypes: Set<string>;

  constructor(inspection: Inspection) {
    this.inspection = inspection;
    const changing = inspection.planned("create", "update", "replace", "delete");
    this.changingTypes = new Set(changing.map(({ instance }) => instance.type));
  }

  /** The reads that could find something which changes. */
  queries(): Query[] {
    const { tree } = this.inspection;
    const done = tree.resources.flatMap((resource): Query[] => {
      const { instance, declaration, module } = resource;
      if (isManaged(resource) || isPending(resource) || !declaration || !this.mayFind(declaration)) return [];
      if (this.inspection.isLeftOut(resource)) return [];
      const { address, type, after: result } = instance;
      const names = namesIn(result).filter((name) => declaration.arguments.has(name));
      const given = Object.fromEntries(names.map((name) => [name, childOf(result, name) ?? null]));
      return [{ address, type, module, declaration, given, result }];
    });
    return tree.plan.errored ? [...done, ...this.missingQueries()] : done;
  }

  match(query: Query): Match | undefined {
    const { type, given, result, declaration } = query;
    const ids = textsAt(result, ["arn", "id"]).slice(0, 1);
    const found = ids.flatMap((id) => this.holding(type, ["arn", "id"], id)).find((one) => isNear(query, one));
    if (found) return { managed: found, evidence: "traced" };
    for (const { managed: types, by, narrowedBy = {} } of waysOf(type, declaration)) {
      // What a failed read asks for is new, so part of its name may be unknown yet.
      const fits = (one: ResourceInstance): boolean =>
        agree(given, one, result === undefined ? knownIn(one, by) : by, false);
      const managed = Object.entries(by)
        .flatMap(([argument, targets]) =>
          askedIn(given, argument).flatMap((text) => types.flatMap((other) => this.holding(other, targets, text))),
        )
        .find((one) => couldFind(query, one) && fits(one) && agree(given, one, narrowedBy, true));
      if (managed) return { managed, evidence: "inferred" };
    }
    return this.byNameInArn(query) ?? this.search(query);
  }

  /** A new object has no ARN yet, but an ARN that is written out ends in its name. */
  private byNameInArn(query: Query): Match | undefined {
    const names =
      query.result === undefined ? textsAt(query.given, ["arn"]).map((arn) => arn.split(/[/:]/).at(-1)) : [];
    const named = names.flatMap((name) => this.holding(query.type, ["name"], name ?? ""));
    const managed = named.find((one) => couldFind(query, one));
    return managed && { managed, evidence: "inferred" };
  }

  /** A search that gave one object has named it by its id, so only failed ones and lists are left. */
  private search(query: Query): Match | undefined {
    const { type, given, result, declaration } = query;
    const sought = result === undefined ? type : listedType(type);
    const criteria = criteriaOf(given);
    const isWhole = namesIn(given).length === declaration.arguments.size;
    if (!sought || !isWhole || (result === undefined && criteria.length === 0)) return undefined;
    const givesValues = childOf(result, "values") !== undefined;
    const managed = this.candidates(sought, criteria).find((one) => {
      const { action, before, after } = one.instance;
      const [was, will] = [meets(before, criteria), meets(after, criteria)];
      return (was !== will || (was && (action === "replace" || givesValues))) && couldFind(query, one);
    });
    return managed && { managed, evidence: "inferred", isListed: result !== undefined };
  }

  /** Goes by the criterion that leaves the fewest, so that many searches do not each pass over every object. */
  private candidates(type: string, criteria: Criterion[]): ResourceInstance[] {
    const exact = criteria.filter(({ patterns }) => !patterns.some((pattern) => pattern.includes("*")));
    const narrowed = exact.map(({ path, patterns }) => {
      const index = this.index(type, JSON.stringify(path), ({ instance: { before, after } }) =>
        unique([before, after].flatMap((side) => textAt(side, path) ?? [])),
      );
      return patterns.flatMap((text) => index.get(text)?.slice(0, MAX_SEARCHED) ?? []);
    });
    const [fewest] = narrowed.sort((a, b) => a.length - b.length);
    return (
      fewest ??
      this.index(type, "", () => [""])
        .get("")
        ?.slice(0, MAX_SEARCHED) ??
      []
    );
  }

  private mayFind({ mode, type }: ResourceBlock): boolean {
    const types = [type, listedType(type) ?? type, ...lookupRows(type).flatMap(({ managed }) => managed)];
    return mode === "data" && types.some((other) => this.changingTypes.has(other));
  }

  private holding(type: string, attributes: readonly string[], text: string): ResourceInstance[] {
    const index = this.index(type, attributes.join(), (resource) => heldBy(resource, attributes));
    return index.get(text)?.slice(0, MAX_NAMESAKES) ?? [];
  }

  private index(
    type: string,
    name: string,
    textsOf: (resource: ResourceInstance) => string[],
  ): Map<string, ResourceInstance[]> {
    return remember(this.indexes, `${type} ${name}`, () => {
      const byText = new Map<string, ResourceInstance[]>();
      const changing = this.inspection.ofType(type).filter((one) => isPending(one) && one.instance.action !== "forget");
      for (const resource of changing) for (const held of textsOf(resource)) append(byText, held, resource);
      return byText;
    });
  }

  /** A read that fails leaves no instance, nor does the module instance around it. */
  private missingQueries(): Query[] {
    const { tree, tracing } = this.inspection;
    const keys = (declaredBlock: DeclaredBlock): NonNullable<ReturnType<typeof keysOf>> =>
      keysOf(declaredBlock, tracing.after.repetition(declaredBlock))?.slice(0, MAX_EXPANDED) ?? [];
    const modules = [tree.root];
    const queries: Query[] = [];
    for (const module of modules) {
      const { resources, calls } = module.node.configuration;
      for (const [name, declaration] of modules.length < MAX_EXPANDED ? calls : []) {
        if (declaration.dependsOn.length > 0) continue;
        for (const key of keys({ declaration, block: `module.${name}`, module }))
          modules.push(tree.childModule(module, name, key));
      }
      for (const [block, declaration] of resources) {
        if (!this.mayFind(declaration) || declaration.dependsOn.length > 0 || queries.length > MAX_EXPANDED) continue;
        const declaredBlock = { declaration, block, module };
        const present = new Set(module.blocks.get(block)?.map(({ instance }) => instance.key));
        for (const key of keys(declaredBlock).filter((one) => !present.has(one))) {
          const given = [...declaration.arguments].flatMap(([name, expression]) => {
            const { known, value } = tracing.after.evaluateIn(declaredBlock, key, name, expression);
            return known ? [[name, value] as const] : [];
          });
          const address = within(module.address, block + formatKey(key));
          queries.push({ address, type: declaration.type, module, declaration, given: Object.fromEntries(given) });
        }
      }
    }
    return queries;
  }
}

function isNear({ given, result }: Query, { instance }: ResourceInstance): boolean {
  return inSamePlace(result ?? given, instance.before ?? instance.after);
}

function couldFind(query: Query, managed: ResourceInstance): boolean {
  const { declaration, instance } = managed;
  const [[found = ""], [own = ""]] = [textsAt(query.result, ["id"]), textsAt(instance.before, ["id"])];
  if (instance.type === query.type && GIVEN_ID.test(found) && GIVEN_ID.test(own) && found !== own) return false;
  return isNear(query, managed) && (!declaration || declaration.provider === query.declaration.provider);
}

/** A domain name means the same with or without its last dot, and a path with or without `./`. */
function askedIn(given: Value, argument: string): string[] {
  const spellings = (text: string): string[] => [text, text.replace(/\.$|^\.\//, ""), `./${text}`];
  return unique(textsAt(given, [argument]).flatMap(spellings));
}

function knownIn({ instance: { after } }: ResourceInstance, naming: Naming): Naming {
  const isKnown = (name: string): boolean => !valuesAt(after, name).some(hasUnknown);
  return Object.fromEntries(Object.entries(naming).filter(([, targets]) => targets.some(isKnown)));
}

function heldBy({ instance }: ResourceInstance, attributes: readonly string[]): string[] {
  return unique([...textsAt(instance.before, attributes), ...textsAt(instance.after, attributes)]);
}

function agree(given: Value, managed: ResourceInstance, naming: Naming, onlyWhereSet: boolean): boolean {
  return Object.entries(naming).every(([argument, targets]) => {
    const [asked, held] = [askedIn(given, argument), heldBy(managed, targets)];
    return (onlyWhereSet && (asked.length === 0 || held.length === 0)) || asked.some((text) => held.includes(text));
  });
}
