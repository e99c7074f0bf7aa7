import type { Expression } from "../../../model/expression.ts";
import { fieldsOf, knownText } from "../access.ts";
import type { Context } from "../expressions.ts";
import { undecided } from "../operators.ts";
import type { Origin } from "../origin.ts";
import { failure, gap, giveUp, hasFailed, Mark, plain, type Term, via } from "../term.ts";
import { CATCHING_FUNCTIONS, COLLECTION_FUNCTIONS } from "./collections.ts";
import { ENCODING_FUNCTIONS } from "./encoding.ts";
import { VALUE_FUNCTIONS } from "./values.ts";

type Call = Extract<Expression, { kind: "call" }>;
type Evaluate = (expression: Expression, context: Context) => Term;

const catching = new Map(Object.entries(CATCHING_FUNCTIONS));
const onTerms = new Map(Object.entries({ ...COLLECTION_FUNCTIONS, ...ENCODING_FUNCTIONS }));
const onValues = new Map(Object.entries(VALUE_FUNCTIONS));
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

function callOnValues(name: string, terms: Term[]): Term | undefined {
  if (!terms.every((term) => term.known)) return undefined;
  try {
    const value = onValues.get(name)?.(terms.map((term) => term.value));
    return value === undefined ? undefined : plain(value, terms);
  } catch {
    return giveUp(terms);
  }
}

/** A function that whyplan does not know passes on all its arguments. */
export function callFunction(call: Call, terms: Term[], context: Context, evaluate: Evaluate): Term {
  const name = call.name.replace(/^core::/, "");
  const catcher = catching.get(name);
  if (catcher) return catcher(terms) ?? undecided(terms);
  if (terms.some(hasFailed)) return failure(terms);
  if (READS_FILE.test(name)) return readFile(call, terms, context, evaluate);
  if (EVER_CHANGING.has(name)) {
    const origin: Origin = { kind: "function", site: context.site, expression: call, label: `${name}()` };
    return via(gap(terms, Mark.everChanging, origin), { hop: { name: `${name}()`, place: call.place } });
  }
  return onTerms.get(name)?.(terms) ?? callOnValues(name, terms) ?? undecided(terms);
}
