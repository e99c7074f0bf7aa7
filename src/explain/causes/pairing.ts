import { namesIn, textsAt } from "../../language/attributes.ts";
import { isArriving, isManaged, isPending, type ResourceInstance } from "../../language/module-tree.ts";
import { parseStructure } from "../../language/structure.ts";
import { formatKey } from "../../model/address.ts";
import { append, groupBy, remember } from "../../model/collections.ts";
import type { Evidence } from "../../model/review-parts.ts";
import { childOf, hasUnknown, isEmpty, isFields, type Value } from "../../model/value.ts";
import type { Tracing } from "../reasons/tracing.ts";

/** Each set of attributes costs a pass over the deletes of its type. */
const MAX_SHAPES = 40;
const MAX_SIBLINGS = 50;
/** As in a network, its route table, and that table's routes. */
const MAX_GENERATIONS = 3;
const OWN_NAME =
  /^(?:name|bucket|identifier|family|filename|cidr_block|(?:function|cluster|table)_(?:name|identifier))$/;
const WIDELY_SHARED = /^(?:region|location|project|resource_group_name|timeouts)$/;
const NAMES_ANOTHER = /_(?:name|id|identifier|arn)$|^(?:region|location|project|role|user|type|key)$/;

/** A new object has null where an old one has the empty value of its type. */
function plainest(value: Value | undefined): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(plainest) : undefined;
  const document = parseStructure(value);
  if (document) return plainest(document);
  if (!isFields(value)) return value || undefined;
  const fields = Object.keys(value)
    .sort()
    .map((key) => [key, plainest(value[key])]);
  const set = fields.filter(([, part]) => part !== undefined);
  return set.length > 0 ? { set } : undefined;
}

const signature = (value: Value, names: string[]): string =>
  JSON.stringify(names.map((name) => plainest(childOf(value, name))));

/** What a new object is known to be. The provider's defaults alone tell nothing. */
function knownNames({ instance: { after }, declaration }: ResourceInstance): string[] {
  const names = namesIn(after).filter((name) => !isEmpty(childOf(after, name)) && !hasUnknown(childOf(after, name)));
  const tells = (name: string): boolean =>
    !WIDELY_SHARED.test(name) && (declaration?.arguments.has(name) ?? OWN_NAME.test(name));
  return names.some(tells) ? names.sort() : [];
}

function unknownArguments({ instance: { after }, declaration }: ResourceInstance): string[] {
  return namesIn(after).filter((name) => declaration?.arguments.has(name) && hasUnknown(childOf(after, name)));
}

function identityNames(resource: ResourceInstance): string[] {
  const names = knownNames(resource).filter((name) => OWN_NAME.test(name) || NAMES_ANOTHER.test(name));
  const hasUnknownParent = unknownArguments(resource).some((name) => NAMES_ANOTHER.test(name));
  return names.some((name) => OWN_NAME.test(name)) && !hasUnknownParent ? names : [];
}

const localAddress = ({ localBlock, instance }: ResourceInstance): string => localBlock + formatKey(instance.key);

/** Pairs each deleted object with at most one new one, and each new one with at most one deleted. */
class Pairing {
  readonly pairs = new Map<ResourceInstance, { to: ResourceInstance; variant: string; evidence: Evidence }>();
  private readonly taken = new Set<ResourceInstance>();

  isFree = (resource: ResourceInstance): boolean => !this.pairs.has(resource) && !this.taken.has(resource);

  /** Pairs those that are alone in sharing a key. */
  by(
    gone: ResourceInstance[],
    come: ResourceInstance[],
    keyOf: (one: ResourceInstance) => string,
    variant: string,
    evidence: Evidence,
  ): void {
    const news = groupBy(come.filter(this.isFree), keyOf);
    for (const [key, [from, ...rivals]] of groupBy(gone.filter(this.isFree), keyOf)) {
      const [to, other] = news.get(key) ?? [];
      if (!from || !to || other || rivals.length > 0) continue;
      this.pairs.set(from, { to, variant, evidence });
      this.taken.add(to);
    }
  }

  byValues(
    gone: ResourceInstance[],
    come: ResourceInstance[],
    namesOf: (one: ResourceInstance) => string[],
    variant: string,
  ): void {
    const shapes = groupBy(come.filter(this.isFree), (resource) => namesOf(resource).join(" "));
    shapes.delete("");
    const fullestFirst = [...shapes].sort(([a], [b]) => b.length - a.length).slice(0, MAX_SHAPES);
    for (const [shape, alike] of fullestFirst) {
      const names = shape.split(" ");
      const olds = groupBy(gone.filter(this.isFree), ({ instance }) => signature(instance.before, names));
      for (const [values, news] of groupBy(alike, ({ instance }) => signature(instance.after, names))) {
        const twins = olds.get(values) ?? [];
        const isSure = variant === "same" && news.every((one) => one.declaration && unknownArguments(one).length === 0);
        this.by(twins, news, () => "", variant, isSure ? "traced" : "inferred");
        this.by(twins, news, localAddress, variant, "inferred");
        this.by(twins, news, ({ instance }) => instance.module + formatKey(instance.key), variant, "inferred");
      }
    }
  }

  /** An object that only points at others goes with them: the old one holds their ids, and the new one reads them. */
  byParents(tracing: Tracing, gone: ResourceInstance[], come: ResourceInstance[]): void {
    const successors = new Map(
      [...this.pairs].flatMap(([from, { to }]) => textsAt(from.instance.before, ["id", "arn"]).map((id) => [id, to])),
    );
    const linkOf = ({ instance }: ResourceInstance, name: string, parent: ResourceInstance): string =>
      `${instance.type} ${name} ${parent.index}`;
    const holders = new Map<string, ResourceInstance[]>();
    for (const old of gone.filter(this.isFree)) {
      for (const name of namesIn(old.instance.before)) {
        const parent = successors.get(textsAt(old.instance.before, [name])[0] ?? "");
        if (parent) append(holders, linkOf(old, name, parent), old);
      }
    }
    const fits = (holders.size > 0 ? come.filter(this.isFree) : []).flatMap((to) => {
      const [first = [], ...others] = unknownArguments(to).flatMap((name) =>
        tracing
          .sourcesOf(to, name)
          .map(([parent]) => (parent && holders.get(linkOf(to, name, parent))?.slice(0, MAX_SIBLINGS)) || []),
      );
      const names = knownNames(to);
      return first
        .filter((old) => others.every((olds) => olds.includes(old)))
        .filter((old) => signature(old.instance.before, names) === signature(to.instance.after, names))
        .map((from) => ({ from, to }));
    });
    const byNew = groupBy(fits, ({ to }) => to);
    for (const [from, [fit, rival]] of groupBy(fits, ({ from }) => from))
      if (fit && !rival && byNew.get(fit.to)?.length === 1) this.by([from], [fit.to], () => "", "parents", "inferred");
  }

  /** Objects made of unknown ids show no likeness, but they go where the rest of their module goes. */
  byModule(gone: ResourceInstance[], come: ResourceInstance[]): void {
    const moves = [...this.pairs].filter(([from, { to }]) => from.module !== to.module && !to.module.existed);
    const renamed = new Map(moves.map(([from, { to }]) => [from.module, to.module]));
    const placeOf = (resource: ResourceInstance): string =>
      `${((!isArriving(resource) && renamed.get(resource.module)) || resource.module).address} ${localAddress(resource)}`;
    this.by(gone, come, placeOf, "module", "inferred");
  }
}

/** Where instances that stay look the same too, likeness says nothing about which one is which. */
function isLikeSibling({ tree }: Tracing, from: ResourceInstance, to: ResourceInstance): boolean {
  const sibling =
    from.block === to.block &&
    tree.byBlock
      .get(to.block)
      ?.slice(0, 20)
      .find((one) => !isPending(one));
  const names = knownNames(to);
  return !!sibling && signature(sibling.instance.before, names) === signature(to.instance.after, names);
}

/** An object that is destroyed, and the same one created under another address. */
export interface Rename {
  from: ResourceInstance;
  to: ResourceInstance;
  variant: string;
  evidence: Evidence;
}

const found = new WeakMap<Tracing, Rename[]>();

/** Each deleted object that is created again under another address. */
export function renamesIn(tracing: Tracing): Rename[] {
  return remember(found, tracing, () => pairUp(tracing));
}

function pairUp(tracing: Tracing): Rename[] {
  const current = tracing.tree.resources.filter((one) => isManaged(one) && !one.instance.deposed);
  const gone = current.filter(({ instance }) => instance.action === "delete");
  const come = gone.length > 0 ? current.filter(isArriving) : [];
  const comeByType = groupBy(come, ({ instance }) => instance.type);
  const pairing = new Pairing();
  for (const [type, olds] of groupBy(gone, ({ instance }) => instance.type)) {
    pairing.byValues(olds, comeByType.get(type) ?? [], knownNames, "same");
    pairing.byValues(olds, comeByType.get(type) ?? [], identityNames, "edited");
  }
  pairing.byModule(gone, come);
  for (let round = 0, paired = 0; round < MAX_GENERATIONS && paired < pairing.pairs.size; round++) {
    paired = pairing.pairs.size;
    pairing.byParents(tracing, gone, come);
  }
  return Array.from(pairing.pairs, ([from, pair]) => ({ from, ...pair })).filter(
    ({ from, to }) => !isLikeSibling(tracing, from, to),
  );
}
