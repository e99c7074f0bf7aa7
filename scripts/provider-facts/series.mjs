// The plans that some arguments of one resource type go through.
import { isAnchor } from "./bare.mjs";
import { noteCreate } from "./conclude.mjs";
import { grow, settle } from "./priors.mjs";
import { compareSpellings } from "./spellings.mjs";
import {
  absent,
  edited,
  holding,
  isEmpty,
  isUnknown,
  objectOf,
  objectsOf,
  same,
  UNKNOWN,
  valueAt,
  valueFor,
} from "./values.mjs";

const MOST_VARIANTS = 12;

export const hasPlace = ({ config }, node) => valueAt(config, node) !== undefined;
export const isSet = ({ config }, node) => hasPlace({ config }, node) && !same(valueAt(config, node), absent(node));
const atDepth = (nodes, depth) => nodes.filter((node) => node.line.length === depth);
const probesOf = (kind, nodes, valueOfNode) =>
  nodes.map((node) => ({ node, kind, value: valueOfNode(node) })).filter(({ value }) => value !== undefined);

export class Series {
  constructor(experiment, nodes) {
    this.experiment = experiment;
    this.asker = experiment.asker;
    this.leaves = nodes.filter((node) => node.isLeaf);
    this.blocks = nodes.filter((node) => !node.isLeaf);
    this.depths = [...new Set(this.blocks.map((node) => node.line.length))].sort((a, b) => a - b);
  }

  /** Whether setting this value plans the same as leaving the argument out, which shows nothing. */
  #isAsIfAbsent(node, value) {
    const usual = node.unset?.[0] ?? null;
    return same(value, usual) || (this.asker.legacy && isEmpty(value) && (isEmpty(usual) || isUnknown(usual)));
  }

  #changes(from, variant) {
    const leaves = this.leaves.filter((node) => isSet(from, node));
    return probesOf("onChange", leaves, (node) =>
      same(node.samples[variant], valueAt(from.config, node)) ? undefined : node.samples[variant],
    );
  }

  async #remove(from) {
    const leaves = this.leaves.filter(
      (node) => !node.isRequired && isSet(from, node) && !this.#isAsIfAbsent(node, valueAt(from.config, node)),
    );
    await this.experiment.together(
      from,
      probesOf(
        "onRemove",
        leaves.filter((node) => !isAnchor(node)),
        absent,
      ),
    );
    const hasCompany = (node) => node.parent.children.some((it) => it !== node && isSet(from, it));
    await this.experiment.together(
      from,
      probesOf(
        "onRemove",
        leaves.filter((node) => isAnchor(node) && hasCompany(node)),
        absent,
      ),
    );
  }

  async #add(to, leaves = this.leaves) {
    const missing = leaves.filter((node) => hasPlace(to, node) && !isSet(to, node));
    const values = (node) =>
      node.samples.filter((it) => !this.#isAsIfAbsent(node, it) && !same(it, valueAt(to.prior, node)));
    await this.experiment.together(
      to,
      probesOf("onAdd", missing, (node) => values(node)[0]),
    );
    await this.experiment.together(
      to,
      probesOf("onAdd", missing, (node) => (node.isChoice ? values(node)[1] : undefined)),
    );
    await this.experiment.together(
      to,
      probesOf("onAddUnknown", missing, () => UNKNOWN),
    );
  }

  /** Every argument of a real object is set or not, so both ends are tried: next to nothing, and everything. */
  async run(bare, refused) {
    const { asker, experiment } = this;
    const levels = [bare];
    const newBlocks = (to, depth) =>
      atDepth(this.blocks, depth).filter((node) => hasPlace(to, node) && !isSet(to, node));
    for (const depth of this.depths) {
      const last = levels.at(-1);
      levels.push(
        await grow(
          asker,
          last,
          probesOf("", newBlocks(last, depth), (node) => valueFor(node, isAnchor)),
          refused,
        ),
      );
    }
    const skeleton = levels.at(-1);
    const unset = this.leaves.filter((node) => hasPlace(skeleton, node) && !isSet(skeleton, node));
    const full = await grow(
      asker,
      skeleton,
      probesOf("", unset, (node) => node.samples[0]),
      refused,
    );
    const other = await grow(asker, full, this.#changes(full, 1));
    for (const settled of new Set([...levels, full, other])) noteCreate(asker.root, settled);

    await experiment.together(full, this.#changes(full, 1));
    await experiment.together(other, this.#changes(other, 0));
    await experiment.together(bare, this.#changes(bare, 1));
    for (const settled of new Set([bare, skeleton])) await this.#add(settled);
    for (const settled of new Set([full, other])) await this.#remove(settled);
    await experiment.together(
      full,
      probesOf(
        "onUnknown",
        this.leaves.filter((node) => isSet(full, node)),
        () => UNKNOWN,
      ),
    );
    for (const [at, depth] of this.depths.entries()) {
      const missing = newBlocks(levels[at], depth);
      await experiment.together(
        levels[at],
        probesOf("onAdd", missing, (node) => valueFor(node, isAnchor)),
      );
      await experiment.together(
        levels[at],
        probesOf("onAdd", missing, (node) => (isSet(full, node) ? valueAt(full.config, node) : undefined)),
      );
      for (const settled of new Set([levels[at + 1], full])) {
        const present = atDepth(this.blocks, depth).filter((node) => !node.isRequired && isSet(settled, node));
        await experiment.together(settled, probesOf("onEmpty", present, absent));
      }
      await this.#repeat(full, atDepth(this.blocks, depth));
    }
    for (let variant = 2; variant < MOST_VARIANTS; variant++) {
      await experiment.together(
        full,
        this.#changes(full, variant).filter(({ node }) => node.isChoice || Array.isArray(node.schema.type)),
      );
    }
    // Two words tell as much as three, but a third choice or a longer list may not.
    const isVaried = ({ node }) => node.samples.length > 2 && (node.isChoice || Array.isArray(node.schema.type));
    const third = await grow(asker, full, this.#changes(full, 2).filter(isVaried));
    if (third !== full) await experiment.together(third, this.#changes(third, 1).filter(isVaried));
    await compareSpellings(
      experiment,
      full,
      this.leaves.filter((node) => isSet(full, node)),
    );
    const anchors = this.leaves.filter((node) => isAnchor(node) && isSet(full, node) && node.seen.onRemove);
    const withoutAnchors = await grow(asker, full, probesOf("", anchors, absent));
    noteCreate(asker.root, withoutAnchors);
    await this.#add(withoutAnchors, anchors);
  }

  /** From one object to two, and back. */
  async #repeat(full, blocks) {
    const repeatable = blocks.filter(
      (node) => isSet(full, node) && node.schema.max_items !== 1 && /list|set|map/.test(node.nesting),
    );
    const doubled = probesOf("onAdd", repeatable, (node) => {
      const [first] = objectsOf(node, valueAt(full.config, node));
      const second = objectOf(node, (it) => isSet(full, it), 1);
      return same(first, second) ? undefined : holding(node, [first, second]);
    });
    await this.experiment.together(full, doubled);
    const two = doubled.length > 0 && (await settle(this.asker, edited(full.config, doubled)));
    if (two)
      await this.experiment.together(
        two,
        probesOf(
          "onRemove",
          doubled.map(({ node }) => node),
          (node) => valueAt(full.config, node),
        ),
      );
  }
}
