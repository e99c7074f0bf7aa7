import { argumentName, type Block, type Body, blocksOf } from "../../model/body.ts";
import { groupBy } from "../../model/collections.ts";
import type { Arguments, Expression, NestedBlock, Traversal } from "../../model/expression.ts";
import { formatPath, type Path } from "../../model/path.ts";
import { scalarText } from "../../model/value.ts";
import { unquoted } from "./template.ts";

/** The arguments and nested blocks of a body, but for the `meta` names. A block named `_` escapes those. */
export function argumentsOf(body: Body, meta: readonly string[] = []): Arguments {
  const result: Arguments = new Map([...body.attributes].filter(([name]) => !meta.includes(name)));
  const nested = body.blocks.filter((block) => block.type !== "_" && !meta.includes(block.type));
  for (const [name, blocks] of groupBy(nested, argumentName)) {
    const [first, last] = [blocks[0]?.place, blocks.at(-1)?.place];
    const place = first && last?.file === first.file ? { ...first, end: last.end } : first;
    result.set(name, {
      kind: "blocks",
      blocks: [...staticBlocks(result.get(name)), ...blocks.map(nestedBlock)],
      place,
    });
  }
  for (const escaped of blocksOf(body, "_")) for (const [name, value] of argumentsOf(escaped)) result.set(name, value);
  return result;
}

/** In JSON syntax, blocks beside a dynamic one of their type were read as objects. */
function staticBlocks(value: Expression | undefined): NestedBlock[] {
  return itemsOf(value).map((item) => {
    const entries = item.kind === "object" ? item.entries : [];
    return {
      arguments: new Map(entries.map((entry) => [constantText(entry.key) ?? "", entry.value])),
      place: item.place,
    };
  });
}

function nestedBlock(block: Block): NestedBlock {
  if (block.type !== "dynamic") return { arguments: argumentsOf(block), place: block.header };
  const [content] = blocksOf(block, "content");
  const forEach = block.attributes.get("for_each") ?? { kind: "references", references: [], place: block.header };
  const iterator = referenceText(block.attributes.get("iterator")) ?? argumentName(block);
  return { arguments: content ? argumentsOf(content) : new Map(), dynamic: { forEach, iterator }, place: block.header };
}

export function constantText(expression: Expression | undefined): string | undefined {
  return expression?.kind === "literal" ? scalarText(expression.value) : undefined;
}

export function itemsOf(expression: Expression | undefined): Expression[] {
  if (!expression) return [];
  return expression.kind === "tuple" ? expression.items : [expression];
}

/** The references in a list such as `depends_on`, quoted or not. A computed key, and what follows it, is left off. */
export function referencesIn(list: Expression | undefined): Traversal[] {
  return itemsOf(list).flatMap((item) => {
    let reference = unquoted(item);
    while (reference.kind === "index" || reference.kind === "splat") reference = reference.of;
    if (reference.kind === "references") return reference.references;
    return reference.kind === "traversal" ? [reference] : [];
  });
}

export function pathOf({ root, steps }: Traversal): Path {
  return [root, ...steps];
}

/** A name such as `aws.west`. */
export function referenceText(expression: Expression | undefined): string | undefined {
  const [reference] = referencesIn(expression);
  return reference && formatPath(pathOf(reference));
}
