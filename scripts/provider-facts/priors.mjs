// Made-up objects that the provider plans no change for. Every probe starts from one.
import { guessSamples, learnComputed } from "./samples.mjs";
import { applied, edited, hasUnknown, same, sampleOf, UNKNOWN } from "./values.mjs";

/** @typedef {{ config: object, created: object, prior: object }} Settled */

function emptyOf(type) {
  if (Array.isArray(type)) return type[0] === "map" ? {} : type[0] === "object" ? null : [];
  return { string: "", number: 0, bool: false }[type] ?? null;
}

/** Stands in for a planned create: the object, with an unknown for each computed attribute that is not configured. */
function leftOpen(root, config, object) {
  const open = root.children.filter(({ name, schema }) => schema.computed && config[name] === null);
  return edited(
    object,
    open.map((node) => ({ node, value: UNKNOWN })),
  );
}

/** @returns {Promise<Settled | undefined>} */
export async function settle(asker, config) {
  const created = asker.plansCreate ? (await asker.plan(null, config)).planned : leftOpen(asker.root, config, config);
  if (!created) return undefined;
  const [provider] = asker.type.split("_");
  const fill = (node) => {
    const { type } = node.schema;
    if (Array.isArray(type) || (asker.legacy && node.isSettable)) return emptyOf(type);
    return node.samples.length > 0 ? sampleOf(node, 0) : guessSamples(node, provider)[0];
  };
  let prior = applied(asker.root, created, fill);
  // The older SDK may need a second apply to turn nulls into empty values.
  for (let attempt = 0; attempt < 3; attempt++) {
    const { planned, errors } = await asker.plan(prior, config);
    if (!planned) return learnComputed(asker.root, errors, provider) ? settle(asker, config) : undefined;
    if (same(planned, prior))
      return { config, prior, created: asker.plansCreate ? created : leftOpen(asker.root, config, prior) };
    const next = applied(asker.root, planned, fill);
    if (hasUnknown(planned) && same(next, prior)) {
      const names = Object.keys(planned).filter((name) => !same(planned[name], prior[name]));
      asker.refusal ??= `the made-up object always has a change, in ${names.join(", ")}`;
      break;
    }
    prior = next;
  }
  asker.refusal ??= "the made-up object always has a change";
  return undefined;
}

export const halves = (list) => [list.slice(0, list.length >> 1), list.slice(list.length >> 1)];

/** Makes as many of the edits as the provider accepts together. The others are added to `refused`. */
export async function grow(asker, settled, edits, refused = []) {
  if (edits.length === 0) return settled;
  const whole = await settle(asker, edited(settled.config, edits));
  if (whole) return whole;
  if (edits.length === 1) {
    refused.push(edits[0].node);
    return settled;
  }
  const [first, second] = halves(edits);
  return grow(asker, await grow(asker, settled, first, refused), second, refused);
}
