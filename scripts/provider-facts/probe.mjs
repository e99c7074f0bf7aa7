// Everything that is asked about one resource type, in order.
import { bareObject, isAnchor } from "./bare.mjs";
import { findDeciders } from "./deciders.mjs";
import { Experiment } from "./experiment.mjs";
import { VALUES } from "./hints.mjs";
import { grow } from "./priors.mjs";
import { learnSamples, useScalars } from "./samples.mjs";
import { hasPlace, isSet, Series } from "./series.mjs";
import { findIgnoredWhenUnset } from "./unset.mjs";
import { valueFor } from "./values.mjs";

const MOST_SIDE_SERIES = 12;

/** The older SDK plans new timeouts only along with another change, so they would mislead in a plan with others. */
async function probeTimeouts(experiment, bare, timeouts) {
  await experiment.alone(bare, [{ node: timeouts, kind: "onAdd", value: valueFor(timeouts, () => true) }]);
  const { onAdd } = timeouts.seen;
  timeouts.seen.onRemove = onAdd;
  for (const node of timeouts.probed) node.seen = { onAdd, onChange: onAdd, onRemove: onAdd };
}

/** A series for one argument, on an object that has little else. */
async function probeApart(experiment, bare, node) {
  const { asker } = experiment;
  const way = node.line.filter((step) => !step.isLeaf && !isSet(bare, step));
  const isLeast = (it) => (it !== node && way.includes(it)) || isAnchor(it);
  const [first] = way;
  let start =
    first && first !== node ? await grow(asker, bare, [{ node: first, value: valueFor(first, isLeast) }]) : bare;
  if (!hasPlace(start, node)) return;
  const refused = [];
  await new Series(experiment, [node, ...node.probed]).run(start, refused);
  if (node.isLeaf || !refused.includes(node)) return;
  // A block may need more than its schema says.
  const edit = { node, kind: "onAdd", value: valueFor(node, () => true) };
  await experiment.alone(start, [edit]);
  start = await grow(asker, start, [edit]);
  if (isSet(start, node)) await new Series(experiment, [node, ...node.probed]).run(start, []);
}

/** @returns {Promise<Experiment | undefined>} undefined if the provider accepts no made-up object. */
export async function probe(asker, provider) {
  const { root } = asker;
  await learnSamples(asker, provider);
  for (const [path, values] of Object.entries(VALUES[asker.type] ?? {})) {
    useScalars(
      [...root.children, ...root.probed].find((node) => node.path === path),
      values,
      provider,
    );
  }
  const bare = await bareObject(asker);
  if (!bare) return undefined;
  const experiment = new Experiment(asker);
  const timeouts = asker.legacy && root.children.find((node) => node.name === "timeouts" && node.isBlock);
  if (timeouts) await probeTimeouts(experiment, bare, timeouts);
  const nodes = root.probed.filter((node) => node.line[0] !== timeouts);
  const refused = [];
  await new Series(experiment, nodes).run(bare, refused);
  experiment.isComplete = !asker.isSpent;
  // Among all the others, an argument may be refused or overlooked.
  const overlooked = nodes.filter(({ seen }) => seen.onChange?.size === 1 && seen.onChange.has("ignore"));
  for (const node of [...refused, ...overlooked].slice(0, MOST_SIDE_SERIES)) await probeApart(experiment, bare, node);
  await findDeciders(experiment);
  await findIgnoredWhenUnset(experiment);
  await experiment.planDoubtfulAgain();
  await experiment.findSwitches();
  return experiment;
}
