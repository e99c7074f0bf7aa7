import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { type Block, type Body, emptyBody } from "../../model/body.ts";
import type { Expression } from "../../model/expression.ts";
import { type Fragment, MAX_NESTING, note, placeOf, type Reading, type Span, unparsedBag } from "./fragment.ts";
import { numberOf } from "./literals.ts";
import { readBareTemplate } from "./template.ts";

const IN_RESOURCE = { lifecycle: 0, provisioner: 1, connection: 0 };
const CONDITIONS = { precondition: 0, postcondition: 0 };

/** JSON does not tell a block from an argument. These are the blocks that each block may hold, with their label counts. */
const NESTED = new Map(
  Object.entries<Record<string, number>>({
    file: {
      ...{ resource: 2, data: 2, ephemeral: 2, action: 2, module: 1, variable: 1, output: 1, provider: 1, check: 1 },
      ...{ locals: 0, moved: 0, import: 0, removed: 0, terraform: 0 },
    },
    resource: IN_RESOURCE,
    data: IN_RESOURCE,
    ephemeral: IN_RESOURCE,
    module: { lifecycle: 0 },
    lifecycle: CONDITIONS,
    output: CONDITIONS,
    provisioner: { connection: 0 },
    variable: { validation: 0 },
    check: { data: 2, assert: 0 },
    dynamic: { content: 0 },
  }),
);
const WITHOUT_PROVIDER_BLOCKS = new Set(["file", "locals", "module", "variable", "output", "terraform", "dynamic"]);

interface Property {
  name: string;
  key: Node;
  value: Node;
}

const spanOf = (node: Node): Span => ({ start: node.offset, end: node.offset + node.length });
const objectsOf = (node: Node): Node[] =>
  (node.type === "array" ? (node.children ?? []) : [node]).filter((item) => item.type === "object");

export function readJsonFile(reading: Reading): Body {
  const { text } = reading.file;
  const whole: Fragment = { ...reading, text, toFileOffset: (offset) => offset };
  const body = emptyBody();
  const errors: ParseError[] = [];
  const root = parseJson(text, errors);
  if (root) for (const object of objectsOf(root)) fillBody(body, whole, object, "file", 0);
  if (!root || errors.length > 0 || (root.type !== "object" && root.type !== "array")) {
    // What the parser made of the text after an error is a guess, so any of it may be a secret.
    const start = errors[0]?.offset ?? 0;
    reading.file.literals = reading.file.literals.filter(([, end]) => end <= start);
    unparsedBag(whole, { start: text.lastIndexOf("\n", start) + 1, end: text.length });
  }
  return body;
}

function parseJson(text: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(text, errors, { disallowComments: true });
  } catch {
    // The parser recurses, and so runs out of stack on very deep nesting.
    errors.length = 0;
    return undefined;
  }
}

function propertiesOf(whole: Fragment, object: Node): Property[] {
  return (object.children ?? []).flatMap((property) => {
    const [key, value] = property.children ?? [];
    if (key?.value === "//") note(whole, "comments", spanOf(property));
    return key && value && key.value !== "//" ? [{ name: String(key.value), key, value }] : [];
  });
}

/** A provider's nested block reads as an object, unless a `dynamic` somewhere inside shows it to be a block. */
function holdsDynamic(node: Node, depth: number): boolean {
  if (depth > MAX_NESTING / 4) return false;
  return objectsOf(node).some((object) =>
    object.children?.some(({ children: [key, value] = [] }) => {
      return value && (key?.value === "dynamic" ? isDynamic(value) : holdsDynamic(value, depth + 1));
    }),
  );
}

function isDynamic(node: Node): boolean {
  const valuesOf = (object: Node): Node[] => (object.children ?? []).flatMap((entry) => entry.children?.[1] ?? []);
  const bodies = objectsOf(node).flatMap(valuesOf).flatMap(objectsOf);
  return bodies.some((body) => body.children?.some((entry) => entry.children?.[0]?.value === "for_each"));
}

function labelCount(owner: string, { name, value }: Property, depth: number): number | undefined {
  const known = NESTED.get(owner) ?? {};
  if (depth > MAX_NESTING / 4) return undefined;
  if (Object.hasOwn(known, name)) return known[name];
  if (WITHOUT_PROVIDER_BLOCKS.has(owner)) return undefined;
  if (name === "dynamic" && isDynamic(value)) return 1;
  return holdsDynamic(value, depth) ? 0 : undefined;
}

function fillBody(body: Body, whole: Fragment, object: Node, owner: string, depth: number): void {
  for (const property of propertiesOf(whole, object)) {
    const count = labelCount(owner, property, depth);
    if (count !== undefined) addBlocks(body, whole, property, [], count, depth);
    else {
      const isPlain = owner === "variable" || property.name === "description";
      note(whole, "statements", { start: property.key.offset, end: spanOf(property.value).end });
      body.attributes.set(property.name, convertValue(whole, property.value, isPlain, depth));
    }
  }
}

/** Each label is one more level of object, and any level may be an array of objects. */
function addBlocks(body: Body, whole: Fragment, at: Property, labels: string[], count: number, depth: number): void {
  const items = at.value.type === "array" ? (at.value.children ?? []) : [at.value];
  for (const item of items) {
    if (item.type !== "object") {
      if (item.type !== "null") unparsedBag(whole, spanOf(item));
    } else if (labels.length < count) {
      for (const { name, key, value } of propertiesOf(whole, item)) {
        addBlocks(body, whole, { name: at.name, key, value }, [...labels, name], count, depth);
      }
    } else {
      const start = item === at.value ? at.key.offset : item.offset;
      const place = placeOf(whole, { start, end: spanOf(item).end });
      const block: Block = { ...emptyBody(), type: at.name, labels, place, header: { ...place, end: item.offset + 1 } };
      fillBody(block, whole, item, at.name, depth + 1);
      body.blocks.push(block);
    }
  }
}

/** `isPlain` is for the places, such as a variable's default, where a string is not a template. */
function convertValue(whole: Fragment, node: Node, isPlain: boolean, depth: number): Expression {
  const span = spanOf(node);
  const place = placeOf(whole, span);
  if (depth > MAX_NESTING) return unparsedBag(whole, span);
  const convert = (child: Node): Expression => convertValue(whole, child, isPlain, depth + 1);
  if (node.type === "array") return { kind: "tuple", items: (node.children ?? []).map(convert), place };
  if (node.type === "object") {
    const entries = propertiesOf(whole, node).map(({ name, key, value }) => {
      note(whole, "statements", { start: key.offset, end: spanOf(value).end });
      const literal: Expression = { kind: "literal", value: name, place: placeOf(whole, spanOf(key)) };
      return { key: !isPlain && isTemplate(name) ? convert(key) : literal, value: convert(value) };
    });
    return { kind: "object", entries, place };
  }
  if (node.type === "number") {
    const value = numberOf(whole.text.slice(span.start, span.end));
    if (value === undefined) return unparsedBag(whole, span);
    note(whole, "literals", span);
    return { kind: "literal", value, place };
  }
  if (node.type === "string") {
    if (!isPlain && isTemplate(node.value)) {
      return readBareTemplate(stringFragment(whole, node), depth) ?? unparsedBag(whole, span);
    }
    note(whole, "literals", { start: span.start + 1, end: span.end - 1 });
  }
  return { kind: "literal", value: node.value, place };
}

function isTemplate(text: string): boolean {
  return text.includes("${") || text.includes("%{");
}

function stringFragment(whole: Fragment, node: Node): Fragment {
  const offsets: number[] = [];
  const end = node.offset + node.length - 1;
  for (let at = node.offset + 1; at < end; at += whole.text[at] !== "\\" ? 1 : whole.text[at + 1] === "u" ? 6 : 2) {
    offsets.push(at);
  }
  return { ...whole, text: node.value, toFileOffset: (offset) => offsets[offset] ?? end };
}
