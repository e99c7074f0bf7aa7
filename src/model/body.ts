import type { Expression, Place } from "./expression.ts";

/** The syntax tree that `.tf` and `.tf.json` files share, before the blocks are interpreted. */
export interface Body {
  attributes: Map<string, Expression>;
  blocks: Block[];
}

export interface Block extends Body {
  type: string;
  labels: string[];
  place: Place;
  /** From the type to the opening brace. */
  header: Place;
}

export function emptyBody(): Body {
  return { attributes: new Map(), blocks: [] };
}

export function blocksOf(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => block.type === type);
}

/** The argument that a nested block fills. */
export function argumentName(block: Block): string {
  return block.type === "dynamic" ? (block.labels[0] ?? block.type) : block.type;
}
