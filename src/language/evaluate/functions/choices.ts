import { isSet, isUnknown, shapeOf } from "../access.ts";
import {
  coreOf,
  failure,
  gap,
  HOLE,
  hasFailed,
  hasMark,
  Mark,
  plain,
  type Term,
  typed,
  undecided,
  via,
} from "../term.ts";
import { convertTo } from "../types/conversion.ts";
import { typeOf } from "../types/infer.ts";
import { ANY, BOOL, listType, mapType, NUMBER, STRING, setType, type Type, UNSURE } from "../types/type.ts";
import { unify } from "../types/unify.ts";
import { define, invalid, NULLABLE, type TermFunction } from "./definition.ts";

/** An argument, chosen because those before it were passed over. */
function chosenAt(terms: Term[], at: number): Term {
  const chosen = terms[at];
  if (!chosen || at === 0) return chosen ?? failure(terms);
  const control = plain(null, terms.slice(0, at).map(shapeOf));
  // An error that is caught is settled: it leaves no doubt about the value that takes its place.
  control.marks &= ~(hasMark(control, Mark.loose) ? Mark.mayFail : Mark.mayFail | Mark.gaveUp);
  return via(chosen, { control });
}

function firstWithoutError(terms: Term[]): Term {
  const at = terms.findIndex((term) => !hasFailed(term));
  const chosen = chosenAt(terms, at);
  const isOpen = !hasFailed(chosen) && hasMark(chosen, Mark.mayFail) && at < terms.length - 1;
  if (!isOpen || (isUnknown(chosen) && !hasMark(chosen, Mark.gaveUp))) return isOpen ? typed(chosen, UNSURE) : chosen;
  // What could not be evaluated may be an error, and then a later argument counts.
  return gap(terms.slice(at));
}

function can([term, extra]: Term[]): Term {
  if (!term || extra) return failure();
  if (hasFailed(term)) return chosenAt([term, plain(false)], 1);
  return term.known && !hasMark(term, Mark.mayFail) ? plain(true, [shapeOf(term)]) : typed(gap([term]), BOOL);
}

/** These see errors in their arguments, which end every other call. */
export const CATCHING_FUNCTIONS: Record<string, TermFunction> = { try: firstWithoutError, can };

function coalesce(given: Term[]): Term | undefined {
  const type = unify(given.map(typeOf)) ?? invalid();
  const at = given.findIndex(({ value }) => value !== null && value !== "");
  const chosen = given[at] ?? invalid();
  const mayBeEmpty = isUnknown(chosen) || (typeof chosen.value === "string" && !chosen.value.replaceAll(HOLE, ""));
  return mayBeEmpty ? typed(undecided(given), type) : chosenAt(given.with(at, convertTo(chosen, type)), at);
}

function coalescelist(terms: Term[]): Term | undefined {
  const isList = (term: Term): boolean => (Array.isArray(term.value) ? !isSet(term) : isUnknown(term));
  const isNullList = (term: Term): boolean => term.value === null && typeOf(term) !== ANY;
  if (!terms.every((term) => isList(term) || isNullList(term))) return invalid();
  const at = terms.findIndex((term) => isUnknown(term) || (Array.isArray(term.value) && term.value.length > 0));
  return isUnknown(terms[at] ?? invalid()) ? undefined : chosenAt(terms, at);
}

const conversionTo = (type: Type): TermFunction =>
  define({ parameters: [NULLABLE] }, ([term]) => convertTo(term, type));

/** `Mark.sensitive` errs on the side of secrecy, so only what the configuration itself says gives an answer. */
function isSensitive(term: Term): boolean | undefined {
  for (let at = term; at.kind === "via"; at = at.inner) {
    if (at.passage.sensitive !== undefined) return at.passage.sensitive;
  }
  return !hasMark(term, Mark.sensitive) && coreOf(term).origin?.kind === "written" ? false : undefined;
}

export const CHOICE_FUNCTIONS: Record<string, TermFunction> = {
  coalesce: define({ parameters: [], rest: NULLABLE }, (_, terms) => coalesce(terms)),
  coalescelist: define({ parameters: [], rest: NULLABLE }, (_, terms) => coalescelist(terms)),
  tostring: conversionTo(STRING),
  tonumber: conversionTo(NUMBER),
  tobool: conversionTo(BOOL),
  tolist: conversionTo(listType(ANY)),
  toset: conversionTo(setType(ANY)),
  tomap: conversionTo(mapType(ANY)),
  sensitive: define({ parameters: [NULLABLE] }, ([term]) => via(term, { sensitive: true })),
  nonsensitive: define({ parameters: [NULLABLE] }, ([term]) => via(term, { sensitive: false })),
  issensitive: define({ parameters: [NULLABLE], result: BOOL }, ([term]) => {
    const answer = isSensitive(term);
    return answer === undefined ? undefined : plain(answer, [shapeOf(term)]);
  }),
  // Ephemeral values carry the same mark as sensitive ones.
  ephemeralasnull: define({ parameters: [NULLABLE] }, ([term]) => (hasMark(term, Mark.sensitive) ? undefined : term)),
};
