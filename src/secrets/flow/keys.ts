import { everyPart } from "../../language/evaluate/names.ts";
import { append } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import type { Expression, Place, Traversal } from "../../model/expression.ts";
import { writtenAt } from "../../model/lines.ts";
import { formatPath, type Path } from "../../model/path.ts";
import { SENSITIVE_TEXT } from "../../model/shown.ts";
import { keyOf } from "./calls.ts";
import type { FlowGraph, FlowNode, SecretPlace, Share } from "./graph.ts";
import { type ModuleScope, syntaxOf } from "./scopes.ts";
import { expressionOf, KEYS, type Selection, STRINGS, stepsToReach } from "./selection.ts";

/** Reads like the name of a field, and not like a token: `password`, `DB_HOST`. */
const isPlainWord = (key: string): boolean => /^[A-Za-z_]{1,40}$/.test(key);

/** The attributes that the types of variables declare. They are part of the code, so they are no secret. */
function declaredAttributes(scopes: Iterable<ModuleScope>): Set<unknown> {
  const configurations = new Set(Array.from(scopes, (scope) => scope.configuration));
  const types = [...configurations].flatMap(({ variables }) => Array.from(variables.values(), ({ type }) => type));
  return new Set(
    everyPart(types).flatMap((part) => (part.kind === "object" ? part.entries.map(({ key }) => keyOf(key)) : [])),
  );
}

/** A key as it is written, without its quotes. */
function keyPlace({ place }: Expression): Place | undefined {
  return place && writtenAt(place).startsWith('"') ? { ...place, start: place.start + 1, end: place.end - 1 } : place;
}

/** Where a step of a reference is written. If escapes hide it, all from the first bracket on. */
function stepPlace({ place }: Traversal, key: string): Place | undefined {
  const text = writtenAt(place);
  const at = Math.max(text.lastIndexOf(`"${key}"`), text.lastIndexOf(`.${key}`));
  if (!place || at < 0) return place && { ...place, start: place.start + text.indexOf("[") + 1, end: place.end - 1 };
  return { ...place, start: place.start + at + 1, end: place.start + at + 1 + key.length };
}

/** A collection and the key that is looked up in it, where the key is no plain step of a reference. */
function lookupIn(expression: Expression): { collection: Expression; key: Expression } | undefined {
  if (expression.kind === "index") return { collection: expression.of, key: expression.key };
  const [collection, key] = expression.kind === "call" && expression.name === "lookup" ? expression.arguments : [];
  return collection && key && { collection, key };
}

function namedValue(
  configuration: ModuleConfiguration,
  [root, name]: Path,
  block?: string,
): Selection["of"] | undefined {
  const { resources, calls, variables, locals, outputs } = configuration;
  if (block) return (resources.get(block) ?? calls.get(block.slice("module.".length)))?.arguments.get(String(root));
  if (root === "var") return variables.get(String(name));
  return root === "local" ? locals.get(String(name)) : outputs.get(String(name))?.value;
}

const HIDDEN_STEP = `["${SENSITIVE_TEXT}"]`;

const encloses = (outer: Place | undefined, { file, start }: Place): boolean =>
  file === outer?.file && outer.start <= start && start < outer.end;

const spell = ({ root, steps }: Traversal): string => formatPath([root, ...steps]);

/** The keys of a sensitive map are as secret as its values. This finds where the source spells them out. */
export class SecretKeys {
  readonly places: SecretPlace[] = [];
  /** References that name a key of a secret, each with a spelling that does not. */
  private readonly references = new Map<string, string>();
  private readonly graph: FlowGraph;
  private readonly attributes: Set<unknown>;
  private readonly written = new Map<unknown, Place[]>();

  constructor(graph: FlowGraph, scopes: ModuleScope[]) {
    this.graph = graph;
    this.attributes = declaredAttributes(scopes);
  }

  /** The keys of an object that flows into a secret. */
  hideWrittenKeys(node: FlowNode): void {
    const { selector, share } = node;
    const object = expressionOf(node);
    if (!share || object?.kind !== "object" || (selector.length > 0 && selector[0] !== KEYS)) return;
    for (const { key } of object.entries) {
      const place = keyPlace(key);
      if (!place || !this.isSecret(keyOf(key), share)) continue;
      this.places.push({ place, share, isKey: true });
      append(this.written, keyOf(key), place);
    }
  }

  /** A key that is looked up in a secret, and the keys among which a secret is looked up. */
  hideLookup(node: FlowNode): void {
    const { graph } = this;
    const expression = expressionOf(node);
    const lookup = expression && lookupIn(expression);
    if (!lookup) return;
    const select = (of: Expression, ...selector: symbol[]): FlowNode => graph.add({ scope: node.scope, of, selector });
    const { collection, key } = lookup;
    if (select(key).secret === "same") graph.spreadBackwards(select(collection, KEYS), "whole");
    if (select(collection).secret !== "same") return;
    if (key.kind !== "literal") graph.spreadBackwards(select(key), "piece");
    else if (this.isSecret(key.value, writtenAt(key.place).includes('"') ? "whole" : "piece")) this.hide(keyPlace(key));
  }

  /** The steps by which a reference leads into a secret. A plain word after a dot is taken for an attribute. */
  hideReferenceSteps(secrets: FlowNode[]): void {
    const steps = secrets.flatMap((node) => {
      const reference = expressionOf(node);
      if (reference?.kind !== "traversal") return [];
      const { bindings } = syntaxOf(node.scope);
      const binding = bindings.get(reference);
      return reference.steps.flatMap((key, index) => {
        const isName = !binding && index < (/^(data|ephemeral)$/.test(reference.root) ? 3 : 1);
        const isQuoted = writtenAt(reference.place).includes(`"${key}"`);
        if (isName || !this.isSecret(key, isQuoted ? "whole" : "piece")) return [];
        const outer: Traversal = { ...reference, steps: reference.steps.slice(0, index) };
        if (binding) bindings.set(outer, binding);
        return [{ reference, key, outer, map: this.graph.add({ scope: node.scope, of: outer, selector: [] }) }];
      });
    });
    this.graph.spreadForwards();
    for (const { reference, key, outer } of steps.filter(({ map }) => map.secret === "same").reverse()) {
      this.hide(stepPlace(reference, key));
      this.references.set(spell(reference), spell(outer) + HIDDEN_STEP);
    }
  }

  publicReference(name: string, place: Place | undefined): string {
    const hidden = this.references.get(name);
    if (hidden || !place) return hidden ?? name;
    const keys = this.places.flatMap((key) => (encloses(place, key.place) ? [writtenAt(key.place)] : []));
    return keys.reduce((rest, key) => rest.replace(formatPath(["_", key]).slice(1), HIDDEN_STEP), name);
  }

  publicPath(scope: ModuleScope, path: Path, block?: string): Path {
    const value = namedValue(scope.configuration, path, block);
    if (!value) return path;
    const inside = path.slice(block ? 1 : 2);
    const nodes = this.graph
      .nodesOf(scope, value)
      .filter(({ share, selector }) => share && selector.at(-1) !== STRINGS);
    const isKeyOf = ({ selector, share }: FlowNode, index: number): boolean =>
      (stepsToReach(selector, inside) ?? inside.length) <= index && this.isSecret(inside[index], share);
    const first = inside.findIndex(
      (key, index) =>
        this.written.get(key)?.some((place) => encloses(value.place, place)) ||
        nodes.some((node) => isKeyOf(node, index)),
    );
    return first < 0 ? path : path.slice(0, first - inside.length);
  }

  /** In a longer text, such as a JSON document, a key that is a plain word is only the name of a field. */
  private isSecret(key: unknown, share: Share | undefined): key is string {
    return typeof key === "string" && !this.attributes.has(key) && (share === "whole" || !isPlainWord(key));
  }

  private hide(place: Place | undefined): void {
    if (place) this.places.push({ place, share: "whole", isKey: true });
  }
}
