// The smallest object that a provider accepts. Some need an optional argument, or another choice of a required one.
import { NEEDED } from "./hints.mjs";
import { grow, settle } from "./priors.mjs";
import { absent, objectOf } from "./values.mjs";

const MOST_GUESSES = 30;

/** Providers often panic at a block with nothing in it, so such a block keeps one of its arguments. */
export function isAnchor(node) {
  const siblings = node.parent.children.filter((it) => it.isProbed);
  if (node.line.length === 1 || siblings.some((it) => it.isRequired)) return false;
  return node === (siblings.find((it) => it.isLeaf) ?? siblings[0]);
}

async function withoutCreate(asker, config) {
  asker.plansCreate = false;
  const settled = await settle(asker, config);
  asker.plansCreate = !settled;
  return settled;
}

export async function bareObject(asker) {
  const { root } = asker;
  const needed = NEEDED[asker.type]?.split(" ") ?? [];
  const isLeast = (node) => isAnchor(node) || needed.some((path) => `${path}.`.startsWith(`${node.path}.`));
  const least = objectOf(root, isLeast);
  const optional = root.children.filter((node) => node.isProbed && !node.isRequired);
  const attempts = [
    () => settle(asker, least),
    () => asker.refusal === "cloud" && withoutCreate(asker, least),
    async () => {
      const whole = await settle(
        asker,
        objectOf(root, () => true),
      );
      return (
        whole &&
        grow(
          asker,
          whole,
          optional.map((node) => ({ node, value: absent(node) })),
        )
      );
    },
    () => settle(asker, objectOf(root, isLeast, 1)),
    ...optional.slice(0, MOST_GUESSES).map(
      (node) => () =>
        settle(
          asker,
          objectOf(root, (it) => it === node || isLeast(it)),
        ),
    ),
    () => withoutCreate(asker, least),
  ];
  for (const attempt of attempts) {
    const settled = await attempt();
    if (settled) return settled;
  }
}
