// From what the probes showed to facts. Where two probes disagree, the fact says so.
import { hasUnknown, isEmpty, isUnknown, same, valueAt } from "./values.mjs";

const EFFECTS = ["onChange", "onAdd", "onRemove", "onEmpty", "onUnknown", "onAddUnknown"];
const COMPARISONS = ["policy", "json", "caseless", "trimmed"];
const SPELLINGS = ["innerSpace", "finalDot", "pathBeforeName", "hostBeforePath"];
/** These come from the provider's settings, which are the same in every probe. */
const FROM_SETTINGS = /^(region|zone|project|tags_all)$/;

function sameJson(a, b) {
  try {
    return same(JSON.parse(a), JSON.parse(b));
  } catch {
    return false;
  }
}

/** Reads defaults and the like from a planned create. */
export function noteCreate(parent, settled) {
  for (const node of parent.children) {
    const [wanted, planned] = [valueAt(settled.config, node), valueAt(settled.created, node)];
    if (wanted === undefined || planned === undefined) continue;
    if (node.isProbed && !node.isLeaf && !isUnknown(planned)) noteCreate(node, settled);
    if (node.isBlock && isEmpty(wanted) && isUnknown(planned)) node.facts.computed = true;
    if (node.isBlock || node.schema.write_only) continue;
    if (wanted === null) {
      node.unset ??= [];
      node.unset.push(planned);
      if (!node.schema.computed && planned !== null && !hasUnknown(planned)) node.facts.default ??= planned;
    } else if (typeof node.schema.type === "string" && !same(wanted, planned) && !sameJson(wanted, planned)) {
      // Nothing, or an unknown, is what a provider plans for an argument that it overlooks.
      if (!isEmpty(planned) && !isUnknown(planned)) node.facts.rewritten = true;
    }
  }
}

function concludeUnset(node, legacy) {
  const { facts, unset = [] } = node;
  const known = unset.filter((value) => value !== null && !hasUnknown(value));
  if (known.length > 0) {
    const isConstant = unset.every((value) => same(value, known[0]));
    if (!node.schema.computed) {
      if (!isConstant && !isEmpty(facts.default)) facts.derived = true;
      if (!isConstant) delete facts.default;
    } else if (isConstant && !legacy && node.isSettable && !FROM_SETTINGS.test(node.name)) facts.default = known[0];
    else facts.derived = true;
  }
  if (node.isProbed) for (const child of node.children) concludeUnset(child, legacy);
}

const isSingleObject = (schema) =>
  schema.max_items === 1 || (schema.nesting_mode ?? schema.nested_type?.nesting_mode) === "single";

function concludeEffects({ facts, seen, line, schema }) {
  // The fields of an object type are changed one by one, and some of them are the provider's own.
  if (schema.type?.[1]?.[0] === "object" && seen.onChange?.size > 1) seen.onChange.delete("ignore");
  for (const kind of EFFECTS) if (seen[kind]) facts[kind] = seen[kind].size === 1 ? [...seen[kind]][0] : "varies";
  // A provider that ignores a new value may only have failed to parse it, or have wanted another argument with it.
  for (const kind of line[0].name === "timeouts" ? [] : EFFECTS) {
    const isExplained = kind === "onEmpty" || (kind === "onRemove" && schema.computed);
    if (facts[kind] === "ignore" && !isExplained) facts[kind] = "varies";
  }
  if (facts.onEmpty) facts.onRemove ??= isSingleObject(schema) || facts.onEmpty !== "ignore" ? facts.onEmpty : "varies";
  if (facts.onAddUnknown) facts.onUnknown ??= facts.onAddUnknown;
  if (facts.onAddUnknown === facts.onUnknown) delete facts.onAddUnknown;
  if (facts.onEmpty === facts.onRemove) delete facts.onEmpty;
  const ignores = (kind) => seen[kind]?.size === 1 && seen[kind].has("ignore");
  if (ignores("otherJson")) facts.onChange = "varies";
  const comparedAs = COMPARISONS.find(ignores);
  if (comparedAs) facts.comparedAs = comparedAs;
  const spellings = SPELLINGS.filter(ignores);
  if (spellings.length > 0) facts.alsoIgnores = spellings;
}

/** An effect from only some of the probes is a guess. */
function doubt(facts) {
  for (const kind of EFFECTS) if (facts[kind] === "update" || facts[kind] === "replace") facts[kind] = "varies";
}

/** Of an argument that can be updated, a replacement is the exception. */
function concludeUsual({ facts, seen }) {
  const usually = ["update", "replace"].find((effect) => EFFECTS.some((kind) => seen[kind]?.has(effect)));
  if (usually && EFFECTS.some((kind) => facts[kind] === "varies")) facts.usually = usually;
}

function concludeDecided({ facts, decided, schema }) {
  if (!decided) return;
  const { argument, values, trials } = decided;
  const effects = EFFECTS.flatMap((kind) => {
    const [effect, ...others] = new Set(trials.filter(({ probe }) => probe.kind === kind).map((it) => it.effect));
    const isTrusted = effect !== "ignore" || (kind === "onRemove" && schema.computed);
    return effect && isTrusted && others.length === 0 && facts[kind] === "varies" ? [[kind, effect]] : [];
  });
  if (effects.length > 0) facts.provided = { argument, values, effects: Object.fromEntries(effects) };
}

/** The names that were in `list` in each update that left them open, and those that were in only some. */
function alwaysAndSometimes(updates, list) {
  const names = [...new Set(updates.flatMap((update) => update[list]))].sort();
  const isAlways = (name) => updates.every((update) => !update.open.includes(name) || update[list].includes(name));
  return [names.filter(isAlways), names.filter((name) => !isAlways(name))];
}

/** The attributes that become unknown only while one boolean argument is true, as a function's `version` with `publish`. */
function switchesOf(root, updates) {
  const isOn = ({ config }, { name }) => config[name] === true || isUnknown(config[name]);
  const booleans = root.children.filter((node) => node.schema.type === "bool" && node.isProbed);
  const switches = alwaysAndSometimes(updates, "unknown")[1].flatMap((name) => {
    const loud = updates.filter((update) => update.unknown.includes(name));
    const edits = new Set(
      loud.filter(({ probes }) => probes[0].kind === "onChange").map(({ probes }) => probes[0].node),
    );
    const quiet = updates.filter(
      (it) =>
        !it.unknown.includes(name) &&
        it.open.includes(name) &&
        it.probes.some(({ node, kind }) => kind === "onChange" && edits.has(node)),
    );
    const found = booleans.filter((node) => loud.every((it) => isOn(it, node)) && quiet.every((it) => !isOn(it, node)));
    return found.length === 1 && quiet.length > 0 ? [[name, found[0].name]] : [];
  });
  return Object.fromEntries(switches);
}

function concludeUnknowns(root, allUpdates) {
  const { facts } = root;
  const switches = switchesOf(root, allUpdates);
  if (Object.keys(switches).length > 0) facts.unknownOnlyIf = switches;
  // An update with the switch off says nothing about the attribute.
  const updates = allUpdates.map((it) => ({
    ...it,
    open: it.open.filter((name) => !Object.hasOwn(switches, name) || it.config[switches[name]]),
  }));
  const [always] = alwaysAndSometimes(updates, "unknown");
  facts.unknownOnUpdate = always;
  const byNode = new Map();
  for (const update of updates) {
    for (const { node, kind } of update.probes.filter(({ kind }) => EFFECTS.includes(kind))) {
      if (!byNode.has(node)) byNode.set(node, { known: [], unknown: [] });
      byNode.get(node)[kind.endsWith("Unknown") ? "unknown" : "known"].push(update);
    }
  }
  for (const [node, { known, unknown }] of byNode) {
    const [makesUnknown, mayMakeUnknown] = alwaysAndSometimes(known, "unknown");
    const lists = {
      makesUnknown,
      mayMakeUnknown,
      unknownWithIt: alwaysAndSometimes(unknown, "unknown")
        .flat()
        .filter((name) => !makesUnknown.includes(name)),
      recomputes: alwaysAndSometimes(known, "recomputed").flat(),
    };
    for (const [field, names] of Object.entries(lists)) {
      const beyondUsual = names.filter((name) => !always.includes(name));
      if (beyondUsual.length > 0) node.facts[field] = beyondUsual;
    }
  }
}

/** Writes into the facts that the tree was made from. */
export function conclude({ asker: { root, legacy }, updates, isComplete }) {
  const { facts } = root;
  Object.assign(facts, { answered: isComplete, legacy });
  for (const node of root.children) concludeUnset(node, legacy);
  facts.nullOnCreate = root.children
    .filter((node) => node.schema.computed && node.unset?.[0] === null)
    .map(({ name }) => name);
  for (const node of root.probed) {
    concludeEffects(node);
    concludeDecided(node);
    if (!isComplete) doubt(node.facts);
    concludeUsual(node);
  }
  concludeUnknowns(root, updates);
}
