import { type Document, isAlias, isMap, isScalar, isSeq, parseAllDocuments, type Scalar } from "yaml";
import { isFields, scalarText, type Value } from "../../../model/value.ts";
import { invalid } from "./definition.ts";
import { decodeNumber, withinRange } from "./json.ts";

const MAX_NESTING = 100;
const MAX_NODES = 500_000;
const STRING_TAG = "tag:yaml.org,2002:str";

/** Terraform follows YAML 1.1 here, so `on` and `n` are bools. */
const WORDS = new Map<string, Value>([
  ..."y Y yes Yes YES true True TRUE on On ON".split(" ").map((word) => [word, true] as const),
  ..."n N no No NO false False FALSE off Off OFF".split(" ").map((word) => [word, false] as const),
  ...["", "~", "null", "Null", "NULL"].map((word) => [word, null] as const),
]);

/** Gives up on the whole document. */
function unsupported(): never {
  throw new RangeError();
}

function scalarValue({ type, tag, source = "" }: Scalar): Value {
  if (tag && tag !== STRING_TAG) return unsupported();
  if (tag || type !== "PLAIN") return source.normalize();
  const word = WORDS.get(source);
  if (word !== undefined) return word;
  if (/^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$/.test(source)) return decodeNumber(source);
  if (/^0(x[\da-fA-F]{1,15}|o[0-7]{1,20})$/.test(source)) return decodeNumber(String(BigInt(source)));
  const time = /^\d{4}-\d\d-\d\d$/.test(source) ? `${source}T00:00:00Z` : source;
  if (/^\d{4}-.{14}Z$/.test(time) && new Date(time).toJSON() === time.replace("Z", ".000Z")) return time;
  // Other dates and times are rewritten too, and the rest of these are numbers in some versions.
  const isUnusual = /^\d{4}-\d\d?-\d\d?($|[Tt ])|^[-+]?\.(inf|nan)$|^[-+]?0[box][\da-f_]+$|^[-+]?\d[\d_]*\.?[\d_]*$/i;
  return isUnusual.test(source) ? unsupported() : source.normalize();
}

function documentValue(document: Document): Value {
  const anchored = new Map<string, Value>();
  const sizes = new Map<string, number>();
  let nodes = 0;
  const mapValue = (pairs: { key: unknown; value: unknown }[], depth: number): Value => {
    const entries = pairs.flatMap((pair): [string, Value][] => {
      const [key, value] = [nodeValue(pair.key, depth), nodeValue(pair.value, depth)];
      if (key === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN")
        return isFields(value) ? Object.entries(value) : unsupported();
      return [[scalarText(key) ?? invalid(), value]];
    });
    return Object.fromEntries(entries);
  };
  const nodeValue = (node: unknown, depth: number): Value => {
    const start = nodes;
    nodes += isAlias(node) ? (sizes.get(node.source) ?? invalid()) : 1;
    if (depth > MAX_NESTING || nodes > MAX_NODES) return unsupported();
    if (isAlias(node)) return anchored.get(node.source) ?? null;
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return node ? unsupported() : null;
    let value: Value;
    if (isScalar(node)) value = scalarValue(node);
    else if (node.tag) value = unsupported();
    else value = isSeq(node) ? node.items.map((item) => nodeValue(item, depth + 1)) : mapValue(node.items, depth + 1);
    if (node.anchor) anchored.set(node.anchor, value);
    if (node.anchor) sizes.set(node.anchor, nodes - start);
    return value;
  };
  return nodeValue(document.contents, 0);
}

/** Gives up on what the `yaml` library rejects, since Terraform's parser accepts some of that. */
export function yamldecode(source: string): Value | undefined {
  return withinRange(() => {
    const [document, extra] = parseAllDocuments(source, { schema: "failsafe", uniqueKeys: false, logLevel: "silent" });
    if (document?.errors.length) return undefined;
    return !document || extra ? invalid() : documentValue(document);
  });
}
