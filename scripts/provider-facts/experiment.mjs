// Plans edits to a settled object, and notes on each argument what its edit did.
// Edits go in one plan where the answer tells them apart, and are split where it does not.
import { halves, settle } from "./priors.mjs";
import { edited, hasUnknown, isEmpty, isUnknown, same, valueAt } from "./values.mjs";

/** @typedef {{ node: import("./tree.mjs").Node, value: unknown, kind: string }} Probe */

function note(settled, probe, effect) {
  const { node, kind } = probe;
  node.trials.push({ settled, probe, effect });
  node.seen[kind] ??= new Set();
  node.seen[kind].add(effect);
}

const startsWith = (names, start) => start.every((name, at) => names[at] === name);
const namesOf = (node) => node.line.map(({ name }) => name);

export class Experiment {
  /** Each update: its probes, and which of the attributes that the configuration left open it changed, and how. */
  updates = [];
  /** Whether each argument has had all its probes. What comes after that only makes an effect more exact. */
  isComplete = false;
  /** The attributes that every update so far has made unknown. */
  #usual;
  /** Arguments whose updates change other attributes. They are planned alone. */
  #loud = new Set();

  constructor(asker) {
    this.asker = asker;
  }

  async alone(settled, probes) {
    for (const probe of probes) await this.#plan(settled, [probe]);
  }

  async together(settled, probes) {
    const isAlone = ({ node }) => this.#loud.has(node);
    await this.alone(settled, probes.filter(isAlone));
    await this.#plan(
      settled,
      probes.filter((probe) => !isAlone(probe)),
    );
  }

  /** What seemed to follow every update at first may not. A plan of several edits then does not say which one caused it. */
  async planDoubtfulAgain() {
    const isDoubtful = ({ isShared, unknown }) => isShared && unknown.some((name) => !this.#usual?.has(name));
    while (this.updates.some(isDoubtful)) {
      const [{ settled, probes }] = this.updates.splice(this.updates.findIndex(isDoubtful), 1);
      await this.together(settled, probes);
    }
  }

  /** Where an update makes an attribute unknown only at times, plans it again with each boolean argument turned off. */
  async findSwitches() {
    const isKnownEdit = ({ probes }) =>
      probes.length === 1 && probes[0].kind === "onChange" && probes[0].node.schema.type !== "bool";
    const isQuietElsewhere = (node, name) =>
      this.updates.some(
        (it) => it.probes.some((probe) => probe.node === node) && it.open.includes(name) && !it.unknown.includes(name),
      );
    const witness = this.updates.find(
      (it) => isKnownEdit(it) && it.unknown.some((name) => isQuietElsewhere(it.probes[0].node, name)),
    );
    for (const node of witness ? this.asker.root.children : []) {
      if (witness.config[node.name] !== true) continue;
      const settled = await settle(this.asker, edited(witness.settled.config, [{ node, value: false }]));
      if (settled) await this.#plan(settled, witness.probes);
    }
  }

  async #split(settled, probes) {
    for (const half of halves(probes)) await this.#plan(settled, half);
  }

  async #plan(settled, probes) {
    if (probes.length === 0 || this.asker.isSpent) return;
    const { prior } = settled;
    const config = edited(settled.config, probes);
    const { planned, replacePaths, refusal } = await this.asker.plan(prior, config);
    const isAlone = probes.length === 1;
    if (!planned) {
      if (!isAlone) await this.#split(settled, probes);
      else if (refusal === "cloud") note(settled, probes[0], "varies");
      return;
    }
    if (same(planned, prior)) {
      for (const probe of probes) note(settled, probe, "ignore");
      return;
    }
    // Terraform disregards a path whose value stays the same.
    const paths = replacePaths.filter((path) => {
      const node = path.reduce(
        (parent, name) => parent.children.find((it) => it.name === name) ?? parent,
        this.asker.root,
      );
      return (
        !node.parent || !same(valueAt(prior, node), valueAt(planned, node)) || this.#hasSeveral(node, prior, planned)
      );
    });
    if (paths.length === 0) await this.#updated(settled, probes, config, planned);
    else if (isAlone) note(settled, probes[0], "replace");
    else await this.#replaced(settled, probes, paths);
  }

  /** `valueAt` reads only the first object of a list, so it does not see a change in another. */
  #hasSeveral(node, ...objects) {
    return node.line.slice(0, -1).some((step) => objects.some((object) => valueAt(object, step)?.length > 1));
  }

  /** A path ends at the first set. The older SDK's rule there is fixed, so one plan for each argument is enough. */
  #replacesInSet({ node, kind }) {
    const isFixed = this.asker.legacy && node.isLeaf && !node.schema.computed && kind.startsWith("on");
    return isFixed && node.seen.onChange?.size === 1 && node.seen.onChange.has("replace");
  }

  async #replaced(settled, probes, paths) {
    const named = new Set();
    const suspects = new Set();
    for (const path of paths) {
      const near = probes.filter(({ node }) => startsWith(path, namesOf(node)) || startsWith(namesOf(node), path));
      for (const probe of near) (near.length === 1 || this.#replacesInSet(probe) ? named : suspects).add(probe);
    }
    for (const probe of named) note(settled, probe, "replace");
    const rest = probes.filter((probe) => !named.has(probe) && !suspects.has(probe));
    if (rest.length === probes.length) return this.#split(settled, probes);
    await this.alone(
      settled,
      [...suspects].filter((probe) => !named.has(probe)),
    );
    await this.#plan(settled, rest);
  }

  async #updated(settled, probes, config, planned) {
    const { prior } = settled;
    const own = new Set(probes.map(({ node }) => node.line[0]));
    const open = this.asker.root.children.filter(
      (it) => it.schema.computed && isEmpty(config[it.name]) && !own.has(it),
    );
    const names = open.map(({ name }) => name).filter((name) => config[name] === null || Array.isArray(config[name]));
    const unknown = names.filter((name) => hasUnknown(planned[name]));
    const differs = (name) => !same(prior[name], planned[name]) && !(isEmpty(prior[name]) && isEmpty(planned[name]));
    const recomputed = names.filter((name) => !unknown.includes(name) && differs(name));
    const isLoud = recomputed.length > 0 || unknown.some((name) => !this.#usual?.has(name));
    let shown = probes;
    if (probes.length > 1) {
      if (isLoud) return this.#split(settled, probes);
      shown = probes.filter(({ node, value }) => {
        const [before, after] = [valueAt(prior, node), valueAt(planned, node)];
        if (hasUnknown(after) && !hasUnknown(value)) return false;
        return after !== undefined && !same(before, after) && (isUnknown(after) || !isEmpty(before) || !isEmpty(after));
      });
      if (shown.length === 0) return this.#split(settled, probes);
    } else {
      if (recomputed.length > 0 || (isLoud && this.updates.length > 0)) this.#loud.add(probes[0].node);
      this.#usual ??= new Set();
    }
    if (this.#usual) this.#track(names, unknown);
    for (const probe of shown) note(settled, probe, "update");
    this.updates.push({
      settled,
      config,
      isShared: probes.length > 1,
      probes: shown,
      open: names,
      unknown,
      recomputed,
    });
    await this.#plan(
      settled,
      probes.filter((probe) => !shown.includes(probe)),
    );
  }

  #stayedKnown = new Set();

  #track(open, unknown) {
    for (const name of open) if (!unknown.includes(name)) this.#stayedKnown.add(name);
    this.#usual = new Set([...this.#usual, ...unknown].filter((name) => !this.#stayedKnown.has(name)));
  }
}
