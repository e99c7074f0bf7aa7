import { parseKey } from "../../model/address.ts";
import type { Arguments, Expression, Traversal } from "../../model/expression.ts";
import { LIMITS } from "../../model/limits.ts";
import { startsWith } from "../../model/path.ts";
import { checkAddressLength } from "../identity.ts";
import { tooDeep } from "../refusals.ts";
import { toValue } from "../values.ts";
import { entriesOf, isObject, type JsonObject, textsOf } from "./shape.ts";

const STEP = /\.([^.[\]"\s]+)|\[(\d+|"[^"\\]*(?:\\.[^"\\]*)*")\]/sy;

/** Reads as far as the steps are names and constant keys. */
export function parseTraversal(text: string): Traversal {
  checkAddressLength(text);
  const root = /^[^.[]*/.exec(text)?.[0] ?? "";
  const steps: (string | number)[] = [];
  STEP.lastIndex = root.length;
  for (let match = STEP.exec(text); match && steps.length < LIMITS.nesting; match = STEP.exec(text)) {
    steps.push(match[1] ?? parseKey(match[2]) ?? "");
  }
  return { kind: "traversal", root, steps };
}

export function emptyBag(): Expression {
  return { kind: "references", references: [] };
}

/** The fewest steps among the prefixes that follow a reference: `module.m["x"].out` is not followed by `module.m`. */
function shortestPrefix(written: string, { root, steps }: Traversal): number {
  return root === "data" || root === "ephemeral" || (steps.length > 2 && /^module\.[^.[]+\[/.test(written)) ? 2 : 1;
}

/** From Terraform 1.0.1 on, each reference is followed by its own prefixes, which are not references themselves. */
function withoutPrefixes(written: string[]): string[] {
  const kept: string[] = [];
  let previous: Traversal | undefined;
  let shortest = 0;
  for (const text of written) {
    const reference = parseTraversal(text);
    const { length } = reference.steps;
    const continuesRun =
      previous?.root === reference.root &&
      length >= shortest &&
      length === previous.steps.length - 1 &&
      startsWith(previous.steps, reference.steps);
    if (!continuesRun) {
      kept.push(text);
      shortest = shortestPrefix(text, reference);
    }
    previous = reference;
  }
  return kept;
}

/** A nested block may have an argument named `references`, but that holds an object. */
function isExpression(json: JsonObject): boolean {
  const { references } = json;
  const listsReferences = Array.isArray(references) && references.every((item) => typeof item === "string");
  return Object.keys(json).every((key) => key === "constant_value" || (key === "references" && listsReferences));
}

export class ExpressionReader {
  readonly #listsPrefixes: boolean;

  constructor(formatVersion: string) {
    this.#listsPrefixes = formatVersion !== "0.1";
  }

  arguments(json: unknown, depth = 0): Arguments {
    return new Map(entriesOf(json, "expressions").map(([name, child]) => [name, this.expression(child, depth)]));
  }

  expression(json: unknown, depth = 0): Expression {
    if (depth >= LIMITS.nesting) throw tooDeep();
    if (Array.isArray(json)) return this.#blocks(json, depth);
    if (!isObject(json)) return emptyBag();
    if (!isExpression(json)) return this.#blocks([json], depth);
    const written = textsOf(json.references, "references");
    if (written.length === 0 && "constant_value" in json)
      return { kind: "literal", value: toValue(json.constant_value) };
    const references = new Set(this.#listsPrefixes ? withoutPrefixes(written) : written);
    return { kind: "references", references: [...references].map(parseTraversal) };
  }

  #blocks(list: unknown[], depth: number): Expression {
    const blocks = list.map((block) => ({ arguments: this.arguments(isObject(block) ? block : {}, depth + 1) }));
    return { kind: "blocks", blocks };
  }
}
