import { beforeAll, expect, it } from "vitest";
import recorded from "../../../fixtures/evaluator/recorded.json" with { type: "json" };
import { fixtureFile } from "../../../fixtures/load.ts";
import { childOf, isFields, UNKNOWN, Unknown } from "../../model/value.ts";
import { fitsPieces } from "../../model/wildcards.ts";
import { readModule } from "../../read/source/module.ts";
import { loadParser } from "../../read/source/syntax.ts";
import { select } from "./access.ts";
import { convert } from "./convert.ts";
import { evaluate } from "./expressions.ts";
import { encodeJson, hasOpenScalar } from "./functions/json.ts";
import { HOLE, hasFailed, read } from "./term.ts";
import { typeOf } from "./types/infer.ts";
import { isSure } from "./types/type.ts";

/* Compares the evaluator with what `terraform console` gave. scripts/record-expressions.mjs makes the record. */

/** These depend on files, the clock or chance. */
const IMPURE = /^(file.*|templatefile|timestamp|plantimestamp|uuid|bcrypt)$/;

/** An attribute of a resource whose schema whyplan does not have. */
function attribute(value, path = ["attribute"]) {
  const resource = { instance: { mode: "managed", type: "other_thing", provider: "other", before: null } };
  const deeper = (step) => attribute(childOf(value, step), [...path, step]);
  return read({ resource, path, deeper }, value, value !== UNKNOWN, 0);
}

function evaluateAll(expressions) {
  const files = expressions.map((text, at) => ({
    name: `${at}.tf`,
    bytes: new TextEncoder().encode(`locals {\n  e${at} = ${text}\n}\n`),
  }));
  const variables = { name: "variables.tf", bytes: fixtureFile("evaluator/variables.tf").bytes };
  const { module } = readModule(".", [variables, ...files]);
  const run = (expression) => evaluate(expression, { around, site: {}, bindings: new Map() });
  const resolve = ({ steps: [name, ...steps] }) => {
    const declared = module.variables.get(name);
    const term = convert(run(declared.default), declared.type, run);
    const given = name.startsWith("later_")
      ? attribute(UNKNOWN)
      : name.startsWith("read_")
        ? attribute(term.value)
        : term;
    return steps.reduce(select, given);
  };
  const around = {
    resolve,
    cacheFor: () => new Map(),
    constants: new Map(),
    template: () => undefined,
    depth: 0,
    fuel: 1e7,
  };
  return expressions.map((_, at) => run(module.locals.get(`e${at}`)));
}

function spellType(type) {
  if (type.kind === "tuple") return `tuple([${type.items.map(spellType)}])`;
  if (type.kind !== "object")
    return type.element ? `${type.kind}(${spellType(type.element)})` : type.kind.replace("any", "dynamic");
  const names = [...type.fields.keys()].sort();
  return `object({${names.map((name) => `${name}:${spellType(type.fields.get(name))}`)}})`;
}

/** Whether all that whyplan knows of a partly unknown value is in the value that it turned out to have. */
function fits(value, actual) {
  if (value instanceof Unknown) return true;
  if (typeof value === "string") return typeof actual === "string" && fitsPieces(value.split(HOLE), actual);
  if (!Array.isArray(value) && !isFields(value)) return value === actual;
  const keys = Object.keys(value);
  return keys.length === Object.keys(actual ?? {}).length && keys.every((key) => fits(value[key], actual[key]));
}

function judge(term, { json, or, type }) {
  if (hasFailed(term)) return json === null && !or ? "error" : "wrong";
  if (term.value instanceof Unknown) return "gave up";
  // The order of a set with unknown items is open.
  if (!term.known && typeOf(term).kind === "set") return "gave up";
  if (!term.known || (or !== undefined && !hasOpenScalar(term)))
    return [json, or ?? json].every((text) => text !== null && fits(term.value, JSON.parse(text))) ? "same" : "wrong";
  if (json === null) return "wrong";
  // A number that may have become a string is the same either way.
  const spelled = (text) => (hasOpenScalar(term) ? text.replaceAll('"', "") : text);
  const sameType = !isSure(typeOf(term)) || spellType(typeOf(term)) === type;
  return sameType && spelled(encodeJson(term.value)) === spelled(json) ? "same" : "wrong";
}

let outcomes = [];
beforeAll(async () => {
  await loadParser();
  const entries = Object.entries(recorded.results);
  const terms = evaluateAll(entries.map(([text]) => text));
  outcomes = entries.map(([text, result], at) => ({
    text,
    result,
    term: terms[at],
    verdict: judge(terms[at], result),
  }));
});

it("never gives another value, type or error than Terraform", () => {
  const wrong = outcomes.filter(({ verdict }) => verdict === "wrong");
  const ours = (term) => (hasFailed(term) ? "error" : `${encodeJson(term.value)} ${spellType(typeOf(term))}`);
  expect(
    wrong.map(({ text, term, result }) => `${text} gives ${ours(term)}, not ${Object.values(result).join(" ")}`),
  ).toEqual([]);
});

it("gives up on no more than it did", async () => {
  const open = outcomes.filter(
    ({ verdict, result }) => verdict === "gave up" && (result.or === undefined || result.or === result.json),
  );
  await expect(open.map(({ text }) => `${text}\n`).join("")).toMatchFileSnapshot(
    "../../../fixtures/evaluator/given-up.txt",
  );
});

it("is tried on every pure function of Terraform and OpenTofu", () => {
  const called = new Set(outcomes.flatMap(({ text }) => text.match(/\w+(?=\()/g) ?? []));
  expect(recorded.functions.filter((name) => !IMPURE.test(name) && !called.has(name))).toEqual([]);
});
