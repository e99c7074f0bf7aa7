// Makes a small random configuration, and a few random edits to it. The same seed gives the same case.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export function randomFrom(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const int = (min, max) => uniformInt(generator, min, max);
  return { int, chance: (percent) => int(1, 100) <= percent, pick: (items) => items[int(0, items.length - 1)] };
}

/** How one item of a module may refer to an earlier one. Repeats make a way more likely. */
const WAYS = {
  resource: ["input", "input", "input", "trigger", "trigger", "trigger", "depends_on", "precondition"],
  key: ["depends_on"],
  data: ["input", "depends_on"],
  local: ["input"],
  call: ["input", "input", "unread", "depends_on"],
};

function repetition({ chance, pick }) {
  if (chance(55)) return undefined;
  return pick([1, 2, 2, ["a"], ["a", "b"], ["a", "b"]]);
}

function addReference(random, module, item) {
  const earlier = module.items.slice(0, module.items.indexOf(item));
  const to = random.pick([...earlier, ...(module.isRoot ? [] : [{ kind: "variable", name: "in" }])].concat([null]));
  const way = random.pick(WAYS[item.kind]);
  if (!to || (way === "depends_on" && ["variable", "local"].includes(to.kind))) return;
  item.references.push({ to: to.name, way, whole: random.chance(25) });
}

function addItem(random, module, depth, at = module.items.length) {
  const kinds = ["resource", "resource", "resource", "resource", "resource", "resource", "local", "data"];
  const kind = random.pick([...kinds, ...(depth < 2 ? ["call"] : []), ...(depth === 0 ? ["call"] : [])]);
  const item = { kind, name: `${kind[0]}${module.made++}`, references: [], input: 0, trigger: 0 };
  if (kind === "resource" || kind === "call") item.repeat = repetition(random);
  if (kind === "resource") item.createsFirst = random.chance(22);
  if (kind === "call") item.module = moduleOf(random, depth + 1);
  module.items.splice(at, 0, item);
  for (let left = random.int(1, 3); left > 0; left--) addReference(random, module, item);
}

function moduleOf(random, depth) {
  const module = { isRoot: depth === 0, depth, items: [], made: 0 };
  for (let left = depth === 0 ? random.int(4, 7) : random.int(1, 3); left > 0; left--) addItem(random, module, depth);
  module.output = random.chance(85) ? random.pick(module.items).name : undefined;
  return module;
}

/** A provider that is configured from the first item, and a resource that lives behind it. */
function addProvider(random, root) {
  root.providerReads = root.items[0].name;
  const key = { kind: "key", name: `k${root.made++}`, references: [], trigger: 0 };
  root.items.splice(random.int(1, root.items.length), 0, key);
  addReference(random, root, key);
  const user = root.items.slice(root.items.indexOf(key) + 1).find(({ kind }) => kind === "resource");
  user?.references.push({ to: key.name, way: random.pick(["input", "trigger"]) });
}

const modulesIn = (module) => [module, ...module.items.flatMap((item) => (item.module ? modulesIn(item.module) : []))];

const EDITS = {
  update: (_random, _module, item) => item.input++,
  replace: (_random, _module, item) => item.trigger++,
  replaceAgain: (_random, _module, item) => item.trigger++,
  remove: (_random, module, item) => module.items.length > 1 && module.items.splice(module.items.indexOf(item), 1),
  removeLast: (_random, module) => module.items.length > 1 && module.items.pop(),
  add: (random, module) => addItem(random, module, module.depth, random.int(1, module.items.length)),
  refer: addReference,
  repoint(random, module, item) {
    item.references.shift();
    addReference(random, module, item);
  },
  toggleCreateFirst: (_random, _module, item) => Object.assign(item, { createsFirst: !item.createsFirst }),
  changeKeys(random, _module, item) {
    if (typeof item.repeat === "number") item.repeat = random.pick([0, 1, 3]);
    else if (item.repeat) item.repeat = random.pick([["b"], ["a", "c"], ["c"]]);
    else item.trigger++;
  },
  changeModuleKeys(random, module) {
    const call = module.items.find(({ kind, repeat }) => kind === "call" && repeat !== undefined);
    if (call) EDITS.changeKeys(random, module, call);
  },
  reverse(_random, module, item) {
    const at = module.items.indexOf(item);
    const earlier = module.items[at - 1];
    if (at < 2 || item.kind !== "resource" || earlier.kind !== "resource") return;
    module.items.splice(at - 1, 2, item, earlier);
    item.references = item.references.filter(({ to }) => to !== earlier.name);
    earlier.references.push({ to: item.name, way: "input" });
  },
};

/** Two versions of one root module. `render.mjs` turns each into files. */
export function generateCase(random) {
  const before = moduleOf(random, 0);
  if (random.chance(25)) addProvider(random, before);
  const after = structuredClone(before);
  for (let left = random.int(3, 8); left > 0; left--) {
    const module = random.chance(55) ? after : random.pick(modulesIn(after));
    random.pick(Object.values(EDITS))(random, module, random.pick(module.items));
  }
  return { before, after };
}
