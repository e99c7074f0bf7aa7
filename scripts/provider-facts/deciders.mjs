// Where an argument's effect differed between two objects, finds the one other argument that decides it.
import { halves, settle } from "./priors.mjs";
import { absent, edited, same } from "./values.mjs";

const MOST_SEARCHES = 20;

/** The effect of an earlier probe once its object has had these edits. */
async function effectWith(experiment, { settled, probe }, edits) {
  const other = await settle(experiment.asker, edited(settled.config, edits));
  const count = probe.node.trials.length;
  if (other) await experiment.alone(other, [probe]);
  return probe.node.trials[count]?.effect;
}

async function deciderOf(experiment, node, one, other) {
  const differs = (it) => it !== node.line[0] && !same(one.settled.config[it.name], other.settled.config[it.name]);
  const turns = async (nodes) => {
    const edits = nodes.map((it) => ({ node: it, value: other.settled.config[it.name] }));
    return (await effectWith(experiment, one, edits)) === other.effect;
  };
  let suspects = experiment.asker.root.children.filter(differs);
  if (suspects.length === 0 || !(await turns(suspects))) return undefined;
  while (suspects.length > 1) {
    const [first, second] = halves(suspects);
    suspects = (await turns(first)) ? first : second;
  }
  return (await turns(suspects)) ? suspects[0] : undefined;
}

/** A trial in which an edit was ignored, and one of the same kind in which it was not. */
function disagreementOf(node) {
  for (const kind of ["onChange", "onAdd", "onRemove"]) {
    const trials = node.trials.filter(({ probe }) => probe.kind === kind);
    const ignored = trials.find(({ effect }) => effect === "ignore");
    const planned = trials.findLast(({ effect }) => effect === "update" || effect === "replace");
    if (ignored && planned) return [{ node, ignored, planned }];
  }
  return [];
}

/** Leaves on such an argument the values of the other for which it counts, and the trials that had those values. */
export async function findDeciders(experiment) {
  const disagreements = experiment.asker.root.probed.filter((node) => node.isLeaf).flatMap(disagreementOf);
  for (const { node, ignored, planned } of disagreements.slice(0, MOST_SEARCHES)) {
    const decider = await deciderOf(experiment, node, ignored, planned);
    if (!decider) continue;
    const choices = decider.isChoice || decider.schema.type === "bool" ? decider.samples : [];
    const values = [];
    for (const value of decider.isRequired ? choices : [absent(decider), ...choices]) {
      if ((await effectWith(experiment, ignored, [{ node: decider, value }])) === planned.effect) values.push(value);
    }
    const trials = node.trials.filter(({ settled }) =>
      values.some((value) => same(value, settled.config[decider.name])),
    );
    if (values.length > 0) node.decided = { argument: decider.name, values, trials };
  }
}
