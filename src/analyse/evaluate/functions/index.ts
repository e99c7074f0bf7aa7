import type { Expression } from "../../../model/expression.ts";
import { parseTemplate } from "../../../read/source/template.ts";
import { fieldsOf, knownText } from "../access.ts";
import type { Context } from "../expressions.ts";
import { freeNames } from "../names.ts";
import type { Origin } from "../origin.ts";
import { failure, gap, hasFailed, Mark, mayFailWith, type Term, text, typed, undecided, via } from "../term.ts";
import { STRING } from "../types/type.ts";
import { CATCHING_FUNCTIONS, CHOICE_FUNCTIONS } from "./choices.ts";
import type { TermFunction } from "./definition.ts";
import { ENCODING_FUNCTIONS } from "./encoding.ts";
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
const READS_FILE = /^(templatefile|file|fileset|fileexists|file(base64)?(md5|sha\d+)?)$/;

/** The path as git would spell it, without `./` and `a/../`. */
function tidyPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

function readFile(call: Call, [path, ...rest]: Term[], context: Context, evaluate: Evaluate): Term {
  const label = tidyPath(knownText(path) ?? "") || undefined;
  const file: Origin = { kind: "file", site: context.site, expression: call, label };
  const variables = fieldsOf(rest[0]);
  const template = call.name === "templatefile" && label && !context.file ? context.around.template(label) : undefined;
  const result = template && variables && evaluate(template, { ...context, bindings: new Map(variables), file });
  return via(result && !hasFailed(result) ? result : gap(rest, Mark.gaveUp, file), { control: path });
}

function renderString(call: Call, terms: Term[], context: Context, evaluate: Evaluate): Term {
  const [source, variables] = [knownText(terms[0]), fieldsOf(terms[1])];
  const template = source === undefined || context.file ? undefined : parseTemplate("", source);
  if (!template || !variables) return typed(undecided(terms), STRING);
  const bindings = new Map(variables);
  if (!freeNames(template).every((name) => bindings.has(name))) return failure(terms);
  const file: Origin = { kind: "written", site: context.site, expression: call };
  return text([evaluate(template, { ...context, bindings, file })], terms.slice(0, 1));
}

/** A function that whyplan does not know passes on all its arguments. */
export function callFunction(call: Call, terms: Term[], context: Context, evaluate: Evaluate): Term {
  const name = call.name.replace(/^core::/, "");
  const catcher = catching.get(name);
  if (catcher) return catcher(terms);
  if (terms.some(hasFailed)) return failure(terms);
  if (READS_FILE.test(name)) return readFile(call, terms, context, evaluate);
  if (name === "templatestring") return renderString(call, terms, context, evaluate);
  if (EVER_CHANGING.has(name)) {
    const origin: Origin = { kind: "function", site: context.site, expression: call, label: `${name}()` };
    return via(gap(terms, Mark.everChanging, origin), { hop: { name: `${name}()`, place: call.place } });
  }
  return mayFailWith(terms, PURE_FUNCTIONS.get(name)?.(terms) ?? undecided(terms));
}
