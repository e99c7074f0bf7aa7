// A type's schema as a tree of the arguments to probe.

/** Past this many arguments, a nested schema that repeats (as wafv2's do) is probed once, and the deepest are left out. */
const MOST_ARGUMENTS = 1000;
/** Settable by their schema, but only the provider sets them. */
const PROVIDER_OWNED = new Set(["id", "tags_all"]);

const childrenOf = (block) => [...Object.entries(block.attributes ?? {}), ...Object.entries(block.block_types ?? {})];
const bodyOf = (schema) => schema.block ?? schema.nested_type;
const sizeOf = (block) => childrenOf(block).reduce((sum, [, it]) => sum + 1 + (bodyOf(it) ? sizeOf(bodyOf(it)) : 0), 0);

export class Node {
  /** @type {Node[] | undefined} */
  #children;
  /** Values to try, the first of which is the usual one. Only for an argument that holds no others. */
  samples = [];
  /** What each kind of probe has shown. */
  seen = {};
  /** Each probe, with the object that it started from and its effect. */
  trials = [];
  isProbed = false;

  constructor(name, schema, facts, parent) {
    Object.assign(this, { name, schema, facts, parent });
    this.line = parent ? [...parent.line, this] : [];
    this.nesting = schema.nesting_mode ?? schema.nested_type?.nesting_mode;
    this.isBlock = Boolean(schema.block);
    this.isLeaf = !bodyOf(schema);
    this.isRequired = Boolean(schema.required || schema.min_items > 0);
    const isOwned = this.line.length === 1 && PROVIDER_OWNED.has(name) && schema.computed;
    this.isSettable = this.isBlock || Boolean(schema.required || (schema.optional && !schema.write_only && !isOwned));
  }

  get children() {
    const attributes = this.facts.nested?.attributes ?? this.facts.attributes;
    this.#children ??= this.isLeaf
      ? []
      : childrenOf(bodyOf(this.schema)).map(([name, it]) => new Node(name, it, attributes[name], this));
    return this.#children;
  }

  /** All the probed arguments beneath this one, parents first. */
  get probed() {
    return this.children.filter((child) => child.isProbed).flatMap((child) => [child, ...child.probed]);
  }

  get path() {
    return this.line.map(({ name }) => name).join(".");
  }
}

export function treeOf(block, facts) {
  const root = new Node("", { block }, facts);
  const isHuge = sizeOf(block) > MOST_ARGUMENTS;
  const firstOfKind = new Map();
  const queue = [...root.children];
  let count = 0;
  for (const node of queue) {
    if (!node.isSettable || (count > MOST_ARGUMENTS && node.line.length > 3 && !node.isRequired)) continue;
    if (isHuge && !node.isLeaf && !node.isRequired) {
      const kind = `${node.line[0].name} ${node.name} ${JSON.stringify(node.facts)}`;
      const first = firstOfKind.get(kind);
      if (first) {
        node.parent.facts.nested.attributes[node.name] = first.facts;
        continue;
      }
      firstOfKind.set(kind, node);
    }
    node.isProbed = true;
    count++;
    queue.push(...node.children);
  }
  return root;
}
