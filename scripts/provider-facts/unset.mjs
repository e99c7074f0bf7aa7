// Where leaving an argument out was overlooked, finds the stored values for which it always is.
import { absent, edited, same } from "./values.mjs";

const hasFewValues = (node) => node.isLeaf && (node.isChoice || node.schema.type === "bool");

/** Tries each value on each object that the argument was tried on, since another argument may be what decides. */
export async function findIgnoredWhenUnset({ asker }) {
  for (const node of asker.root.children.filter(hasFewValues)) {
    if (node.schema.computed || node.decided || !node.seen.onRemove?.has("ignore")) continue;
    const objects = new Set(node.trials.map(({ settled }) => settled));
    const ignored = [];
    for (const value of node.samples) {
      let isIgnored = true;
      for (const settled of objects) {
        const prior = edited(settled.prior, [{ node, value }]);
        const { planned } = await asker.plan(prior, edited(settled.config, [{ node, value: absent(node) }]));
        isIgnored &&= !!planned && same(planned, prior);
      }
      if (isIgnored) ignored.push(value);
    }
    if (ignored.length > 0) node.facts.ignoredWhenUnset = ignored;
  }
}
