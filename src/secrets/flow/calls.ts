import type { Expression } from "../../model/expression.ts";
import { input } from "./references.ts";
import type { ModuleScope } from "./scopes.ts";
import { ANY, DECODED, type Input, KEYS, type Selector } from "./selection.ts";

export type Call = Extract<Expression, { kind: "call" }>;

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));
/** The result has the layout of the arguments. */
const PASSES_ON = words(
  "try coalesce coalescelist merge tomap tostring tonumber sensitive nonsensitive ephemeralasnull trimspace chomp",
);
/** The result has the members of the arguments, in other positions. */
const REORDERS = words("concat tolist distinct compact reverse sort values setunion setintersection setsubtract");
/** The result tells nothing of the text in the arguments. */
const MEASURES = words("length can issensitive alltrue anytrue fileexists fileset");
const READS_FILE = /^(template)?file(base64|md5|sha\d+|base64sha\d+)?$/;

export const readsFile = ({ name }: Call): boolean => READS_FILE.test(name);

export function keyOf(key: Expression | undefined): Selector[number] {
  const value = key?.kind === "literal" ? key.value : undefined;
  return typeof value === "string" || typeof value === "number" ? value : ANY;
}

/** The arguments that a part of a call's result may come from. An unknown function may take it from any. */
export function callInputs(scope: ModuleScope, call: Call, selector: Selector): Input[] {
  const { name, arguments: all, expandsLast } = call;
  const [first, second, third] = all;
  const [step, ...rest] = selector;
  const fromAll = (inner: Selector, role?: Input["role"]): Input[] =>
    all.flatMap((part) => input(scope, part, expandsLast && part === all.at(-1) ? [ANY, ...inner] : inner, role));
  const anyPosition = step === undefined || typeof step === "symbol" ? selector : [ANY, ...rest];
  if (PASSES_ON.has(name)) return fromAll(selector);
  if (REORDERS.has(name)) return fromAll(anyPosition);
  if (MEASURES.has(name)) return [];
  if (readsFile(call)) return input(scope, second, [], "piece");
  switch (name) {
    case "toset":
      return input(scope, first, step === KEYS ? [] : anyPosition);
    case "slice":
      return input(scope, first, anyPosition);
    case "flatten":
      return [anyPosition, [ANY, ...anyPosition]].flatMap((inner) => input(scope, first, inner));
    case "element":
    case "one":
      return input(scope, first, [ANY, ...selector]);
    case "lookup":
      return [...input(scope, first, [keyOf(second), ...selector]), ...input(scope, third, selector)];
    case "keys":
      return input(scope, first, [KEYS]);
    case "zipmap":
      if (step === KEYS) return input(scope, first, []);
      return step === undefined ? fromAll([]) : input(scope, second, anyPosition);
    case "jsondecode":
    case "yamldecode":
      return input(scope, first, [DECODED, ...selector]);
    case "jsonencode":
    case "yamlencode":
      return step === DECODED ? input(scope, first, rest) : fromAll([], "piece");
    default:
      return fromAll([], "piece");
  }
}
