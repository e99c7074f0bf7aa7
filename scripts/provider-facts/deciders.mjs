// Where an argument's effect differed between two objects, finds the one other argument that decides it.
import { halves, settle } from "./priors.mjs";
import { absent, edited, same } from "./values.mjs";

const MOST_SEARCHES = 16;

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

/** Leaves on such an argument the values of the other for which it updates, and the trials that had those values. */
export async function findDeciders(experiment) {
  const trialOf = (node, effect) => node.trials.find((it) => it.probe.kind === "onChange" && it.effect === effect);
  const mixed = experiment.asker.root.probed.filter((node) => trialOf(node, "ignore") && trialOf(node, "update"));
  for (const node of mixed.slice(0, MOST_SEARCHES)) {
    const ignored = trialOf(node, "ignore");
    const decider = await deciderOf(experiment, node, ignored, trialOf(node, "update"));
    if (!decider) continue;
    const choices = decider.isChoice || decider.schema.type === "bool" ? decider.samples : [];
    const values = [];
    for (const value of decider.isRequired ? choices : [absent(decider), ...choices]) {
      if ((await effectWith(experiment, ignored, [{ node: decider, value }])) === "update") values.push(value);
    }
    const trials = node.trials.filter(({ settled }) =>
      values.some((value) => same(value, settled.config[decider.name])),
    );
    if (values.length > 0) node.decided = { argument: decider.name, values, trials };
  }
}
