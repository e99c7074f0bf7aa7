// Turns `count = length(LIST)` into `for_each`, with a `moved` block for each object whose item stays.

import type { Inspection } from "../../findings/inspection.ts";
import {
  isArriving,
  isLeaving,
  type ModuleInstance,
  type ResourceInstance,
  resourcesUnder,
} from "../../language/module-tree.ts";
import { quoteHcl, within } from "../../model/address.ts";
import type { Block } from "../../model/body.ts";
import { groupBy } from "../../model/collections.ts";
import { type Expression, subexpressions } from "../../model/expression.ts";
import type { Finding } from "../../model/finding.ts";
import { writtenAt } from "../../model/lines.ts";
import { childOf, isFields, scalarText, type Value, valueAt } from "../../model/value.ts";
import { isOlder } from "../../model/version.ts";
import { addBelow, renameArgument } from "./hcl.ts";
import { movedBlock, placeInRoot } from "./moved.ts";
import type { TextEdit } from "./patch.ts";
import type { Proposal, Proposer } from "./proposal.ts";

const MAX_MOVES = 500;

/** The blocks that change together, and how their instances get their keys. */
interface Conversion {
  blocks: Map<string, Block>;
  /** As it is written. */
  list: string;
  /** For a list of objects: the attribute that tells its items apart. */
  field?: string;
}

const written = (expression: Expression | undefined): string => writtenAt(expression?.place);
const nameOf = ({ type, labels }: Block): string => (type === "resource" ? labels : [type, ...labels]).join(".");
const isIndex = (expression: Expression | undefined): boolean => written(expression) === "count.index";

function listOf({ attributes }: Block): Expression | undefined {
  const count = attributes.get("count");
  return count?.kind === "call" && count.name === "length" ? count.arguments[0] : undefined;
}

/** `LIST[count.index]` and `element(LIST, count.index)` give `LIST`. */
function indexed(expression: Expression): Expression | undefined {
  if (expression.kind === "index") return isIndex(expression.key) ? expression.of : undefined;
  const isElement = expression.kind === "call" && expression.name === "element" && isIndex(expression.arguments[1]);
  return isElement ? expression.arguments[0] : undefined;
}

/** Undefined if the expression needs an index as a number, which `for_each` does not have. */
function rewrite(expression: Expression, conversion: Conversion, isInside: boolean): TextEdit[] | undefined {
  const { blocks, list, field } = conversion;
  const { place } = expression;
  const replaced = (text: string): TextEdit[] | undefined => place && [{ place, text }];
  const key = field ? `.${field}` : "";
  const afterStar = (splat: Expression & { kind: "splat" }): string => written(splat.each).replace(/^\[\*\]|^\.\*/, "");
  if (expression.kind === "call" && expression.name === "length" && blocks.has(written(expression.arguments[0])))
    return [];
  const of = isInside ? indexed(expression) : undefined;
  if (of && written(of) === list) return replaced("each.value");
  if (of && blocks.has(written(of))) return replaced(`${written(of)}[each.key]`);
  if (of?.kind === "splat" && blocks.has(written(of.of)))
    return replaced(`${written(of.of)}[each.key]${afterStar(of)}`);
  // What reads the instances as a list gets them in the same order as before.
  const inOrder = (name: string, rest = ""): string => `[for item in ${list} : ${name}[item${key}]${rest}]`;
  if (expression.kind === "splat" && blocks.has(written(expression.of)))
    return replaced(inOrder(written(expression.of), afterStar(expression)));
  if (expression.kind === "traversal") {
    const text = written(expression);
    if (isInside && isIndex(expression)) return undefined;
    const [, name = "", index, rest = ""] = /^([\w.-]+?)(?:(?:\[|\.)(\d+)\b\]?(.*))?$/s.exec(text) ?? [];
    if (!blocks.has(name)) return [];
    return replaced(index === undefined ? inOrder(name) : `${name}[${list}[${index}]${key}]${rest}`);
  }
  return together(subexpressions(expression).map((part) => rewrite(part, conversion, isInside)));
}

const together = (all: (TextEdit[] | undefined)[]): TextEdit[] | undefined =>
  all.includes(undefined) ? undefined : all.flatMap((edits) => edits ?? []);

function rewriteBody({ attributes, blocks }: Block, conversion: Conversion, isInside: boolean): TextEdit[] | undefined {
  const own = [...attributes].flatMap(([name, value]) => {
    if (name === "depends_on" || (name === "count" && isInside)) return [];
    if (name !== "replace_triggered_by") return [rewrite(value, conversion, isInside)];
    // An entry without a key names the block, and stays.
    return subexpressions(value).map((entry) =>
      conversion.blocks.has(written(entry)) ? [] : rewrite(entry, conversion, isInside),
    );
  });
  return together([...own, ...blocks.map((block) => rewriteBody(block, conversion, isInside))]);
}

function textEdits(all: Block[], conversion: Conversion): TextEdit[] | undefined {
  const { blocks, list, field } = conversion;
  const text = field ? `{ for item in ${list} : item.${field} => item }` : `toset(${list})`;
  const counts = [...blocks.values()].map(({ attributes }) => {
    const place = attributes.get("count")?.place;
    return place && [...renameArgument(place, "for_each"), { place, text }];
  });
  const code = all.filter(({ type }) => !/^(?:moved|import|removed)$/.test(type));
  return together([
    ...counts,
    ...code.map((block) => rewriteBody(block, conversion, blocks.get(nameOf(block)) === block)),
  ]);
}

function objectsOf(module: ModuleInstance, name: string): Map<unknown, ResourceInstance[]> {
  const calls = name.startsWith("module.") && module.children.get(name.slice("module.".length));
  if (calls) return new Map(Array.from(calls, ([key, child]) => [key, resourcesUnder(child)]));
  return groupBy(module.blocks.get(name) ?? [], ({ instance }) => instance.key);
}

/** For each index that has an object, the index at which its item now stands. The finding's attribute tells. */
function newIndexes(objects: Map<unknown, ResourceInstance[]>, { address, detail }: Finding): Map<unknown, unknown> {
  const shown = [...objects].flatMap(([index, all]) =>
    all
      .filter(({ block }) => block === (detail.other?.address ?? address))
      .slice(0, 1)
      .map((one) => ({ index, one })),
  );
  const textOf = (value: Value): string | undefined => scalarText(valueAt(value, detail.paths?.[0] ?? []));
  const wanted = groupBy(
    shown.filter(({ one }) => !isLeaving(one)),
    ({ one }) => textOf(one.instance.after),
  );
  return new Map(
    shown.flatMap(({ index, one }) => {
      const text = isArriving(one) ? undefined : textOf(one.instance.before);
      const [to, twin] = (text && wanted.get(text)) || [];
      return to && !twin ? [[index, to.index]] : [];
    }),
  );
}

/** The keys of a list's items, if each is a text of its own. */
function keysOf(items: Value | undefined, field?: string): string[] | undefined {
  const all = Array.isArray(items) ? items.map((item) => (field ? childOf(item, field) : item)) : [undefined];
  const keys = all.filter((key) => typeof key === "string");
  return new Set(keys).size === all.length ? keys : undefined;
}

function convert({ tree, tracing }: Inspection, finding: Finding): Omit<Proposal, "findings"> | undefined {
  const [, owner = "", name = ""] = /^(?:(.*)\.)?([^.]+\.[^.]+)$/.exec(finding.address) ?? [];
  const node = tree.nodes.get(owner);
  // Every call of the module would need moves of its own, those of other root modules too.
  const [module, other] = [...tree.modules.values()].filter(
    (one) => one.node.configuration.blocks === node?.configuration.blocks,
  );
  if (!node || !module || other || node.installed || node.configuration.folder.startsWith("..")) return undefined;
  const all = node.configuration.blocks;
  const [leader, declared] = [all.find((block) => nameOf(block) === name), tracing.after.blockAt(module, name)];
  const expression = leader && listOf(leader);
  if (!declared || expression?.kind !== "traversal") return undefined;
  const items = tracing.after.evaluateIn(declared, undefined, "count", expression).value;
  const fields =
    Array.isArray(items) && isFields(items[0]) ? ["name", "id", "key", ...Object.keys(items[0])] : [undefined];
  const field = fields.find((one) => /^[a-z_]\w*$/i.test(one ?? "") && keysOf(items, one));
  const [keys, list] = [keysOf(items, field), written(expression)];
  const alike = all.filter((block) => [list, name].includes(written(listOf(block))));
  const conversion = { blocks: new Map(alike.map((block) => [nameOf(block), block])), list, field };
  const [edits, indexes] = [textEdits(all, conversion), newIndexes(objectsOf(module, name), finding)];
  if (!keys || !edits || indexes.size * alike.length > MAX_MOVES) return undefined;
  const destroys: string[] = [];
  for (const block of alike.filter(({ type }) => type !== "data")) {
    const counted = within(module.address, nameOf(block));
    for (const [index, objects] of objectsOf(module, nameOf(block))) {
      const [key, place] = [keys[Number(indexes.get(index))], objects[0] && placeInRoot(objects[0])];
      if (key === undefined || !place) destroys.push(...objects.map(({ instance }) => instance.address));
      else edits.push(addBelow(place, movedBlock(`${counted}[${index}]`, `${counted}[${quoteHcl(key)}]`), [key]));
    }
  }
  return { kind: "for_each", edits, destroys, together: `${owner} ${list}` };
}

export const countToForEach: Proposer<"index-shift"> = (inspection, findings) => {
  if (isOlder(inspection.tree.plan.version, "1.1")) return [];
  const byLeader = groupBy(findings, ({ address, detail }) => detail.behind ?? address);
  return [...byLeader].flatMap(([address, alike]) => {
    const leader = inspection.stack.findings.find((one) => one.rule === "index-shift" && one.address === address);
    const proposal = leader && convert(inspection, leader);
    return proposal ? [{ ...proposal, findings: alike }] : [];
  });
};
