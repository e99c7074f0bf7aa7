import type { Expression } from "../../../model/expression.ts";
import { parseTemplate } from "../../../read/source/template.ts";
import { fieldsOf, knownText } from "../access.ts";
import type { Context } from "../expressions.ts";
import { freeNames, isFileCall } from "../names.ts";
import type { Origin } from "../origin.ts";
import { failure, gap, hasFailed, Mark, mayFailWith, type Term, text, typed, undecided, via } from "../term.ts";
import { STRING } from "../types/type.ts";
import { CATCHING_FUNCTIONS, CHOICE_FUNCTIONS } from "./choices.ts";
import type { TermFunction } from "./definition.ts";
import { ENCODING_FUNCTIONS } from "./encoding.ts";
import { readFile } from "./files.ts";
import { FORMAT_FUNCTIONS } from "./format.ts";
import { JSON_FUNCTIONS } from "./json.ts";
import { LIST_FUNCTIONS } from "./lists.ts";
import { MAP_FUNCTIONS } from "./maps.ts";
import { NETWORK_FUNCTIONS } from "./networks.ts";
import { NUMBER_FUNCTIONS } from "./numbers.ts";
import { PATTERN_FUNCTIONS } from "./patterns.ts";
import { SET_FUNCTIONS } from "./sets.ts";
import { STRING_FUNCTIONS } from "./strings.ts";
import { TIME_FUNCTIONS } from "./times.ts";

type Call = Extract<Expression, { kind: "call" }>;
type Evaluate = (expression: Expression, context: Context) => Term;

const catching = new Map(Object.entries(CATCHING_FUNCTIONS));
/** The functions whose result depends on their arguments alone. */
export const PURE_FUNCTIONS: ReadonlyMap<string, TermFunction> = new Map(
  [
    CHOICE_FUNCTIONS,
    ENCODING_FUNCTIONS,
    FORMAT_FUNCTIONS,
    JSON_FUNCTIONS,
    LIST_FUNCTIONS,
    MAP_FUNCTIONS,
    NETWORK_FUNCTIONS,
    NUMBER_FUNCTIONS,
    PATTERN_FUNCTIONS,
    SET_FUNCTIONS,
    STRING_FUNCTIONS,
    TIME_FUNCTIONS,
  ].flatMap((table) => Object.entries(table)),
);
const EVER_CHANGING = new Set(["timestamp", "plantimestamp", "uuid", "bcrypt"]);

function renderString(call: Call, terms: Term[], context: Context, evaluate: Evaluate): Term {
  const [source, variables] = [knownText(terms[0]), fieldsOf(terms[1])];
  const template = source === undefined || context.origin ? undefined : parseTemplate("", source);
  if (!template || !variables) return typed(undecided(terms), STRING);
  const bindings = new Map(variables);
  if (!freeNames(template).every((name) => bindings.has(name))) return failure(terms);
  const origin: Origin = { kind: "written", site: context.site, expression: call };
  return text([evaluate(template, { ...context, bindings, origin })], terms.slice(0, 1));
}

/** A function that whyplan does not know passes on all its arguments. */
export function callFunction(call: Call, terms: Term[], context: Context, evaluate: Evaluate): Term {
  const name = call.name.replace(/^core::/, "");
  const catcher = catching.get(name);
  if (catcher) return catcher(terms);
  if (terms.some(hasFailed)) return failure(terms);
  if (isFileCall(call)) return readFile(call, terms, context, evaluate);
  if (name === "templatestring") return renderString(call, terms, context, evaluate);
  if (EVER_CHANGING.has(name)) {
    const origin: Origin = { kind: "function", site: context.site, expression: call, label: `${name}()` };
    return via(gap(terms, Mark.everChanging, origin), { hop: { name: `${name}()`, place: call.place } });
  }
  return mayFailWith(terms, PURE_FUNCTIONS.get(name)?.(terms) ?? undecided(terms));
}
