// Who gains or loses what, in plain words.
import type { AccessRow } from "../../model/access.ts";
import { unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Section, Span } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";

const MAX_NAMES = 4;
const MAX_BRIEF_LENGTH = 50;

/** Some texts start with whyplan's own words. */
function spansOf(text: string): Phrase {
  if (text === "anyone") return [{ strong: text }];
  const [, lead = "", name = text] = /^(policy |all but |whoever has )(.*)$/s.exec(text) ?? [];
  return say`${lead === "policy " ? "the policy " : lead}${code(name)}`;
}

function list(texts: string[], spans: (text: string) => Phrase = spansOf, most = MAX_NAMES): Phrase {
  const items = new Map(texts.map((text): [Span, Phrase] => [{ value: text }, spans(text)]));
  return listOf([...items.keys()], most).flatMap((span) => items.get(span) ?? [span]);
}

const whatOf = ({ kind, what }: AccessRow): Phrase => (kind === "port" ? listOf(what, MAX_NAMES) : list(what));
const onOf = ({ on }: AccessRow): Phrase => list(on, (text) => (text === "*" ? say`everything` : spansOf(text)));
const limitOf = ({ isLimited }: AccessRow): string => (isLimited ? ", under a condition" : "");

const unseenOf = ({ addresses }: AccessRow): Phrase =>
  say`What ${listOf(addresses.map((address) => code(address)))} ${addresses.length > 1 ? "grant" : "grants"} may change too. It is unknown until apply, or sensitive.`;

function sentenceOf(row: AccessRow): Phrase {
  const { change, kind, who, on } = row;
  if (change === "unknown") return unseenOf(row);
  const [gains, s] = [change === "gains", who.length === 1 ? "s" : ""];
  const where = on.length > 0 && say` on ${onOf(row)}`;
  if (change === "condition")
    return say`The condition changes under which ${list(who)} ${kind === "deny" ? "may not" : "may"} use ${whatOf(row)}${where}`;
  if (kind === "port") return say`${gains ? "Opens" : "Closes"} ${whatOf(row)}${where} to ${list(who)}`;
  if (kind === "member") return say`${list(who)} ${gains ? "join" : "leave"}${s} ${onOf(row)}`;
  const verb =
    kind === "deny" ? `${s ? "is" : "are"} ${gains ? "" : "no longer "}denied` : `${gains ? "gain" : "lose"}${s}`;
  return say`${list(who)} ${verb} ${whatOf(row)}${where}${limitOf(row)}`;
}

function cellsOf(row: AccessRow): Phrase[] {
  const gains = row.change === "gains";
  if (row.change === "condition")
    return [
      list(row.who),
      say`${row.kind === "deny" ? "is denied" : "has"} ${whatOf(row)} under another condition`,
      onOf(row),
    ];
  const verbs = {
    grant: gains ? "gains" : "loses",
    member: gains ? "joins" : "leaves",
    port: gains ? "can reach" : "no longer reaches",
    deny: gains ? "is denied" : "is no longer denied",
  };
  return [
    list(row.who),
    say`${verbs[row.kind]}${row.what.length > 0 && say` ${whatOf(row)}`}${limitOf(row)}`,
    onOf(row),
  ];
}

/** `only` keeps the rows that come from these instances. */
export function accessSections(stack: Stack, only?: ReadonlySet<number>): Section[] {
  const { rows: all = [], more = 0 } = stack.detail.access ?? {};
  const isShown = (address: string): boolean =>
    indexOf(stack)
      .atAddress(address)
      .some((at) => only?.has(at));
  const rows = all.filter(({ addresses }) => !only || addresses.some(isShown));
  if (rows.length === 0) return [];
  const known = rows.filter(({ change }) => change !== "unknown");
  const notes = [
    ...rows.filter(({ change }) => change === "unknown").map(unseenOf),
    ...(more > 0 ? [say`${plural(more, "more change")} of access ${more > 1 ? "are" : "is"} not listed.`] : []),
  ];
  return [
    {
      title: "Access",
      leads: true,
      items: [...known.map(sentenceOf), ...notes].map((text) => ({ text })),
      table: known.length > 0 ? { head: ["Who", "Change", "On"], rows: known.map(cellsOf), notes } : undefined,
    },
  ];
}

/** A long name would crowd the line, and is in the table. */
function brief(names: string[], noun = "principal"): Phrase {
  const [first] = names;
  if (names.slice(0, 3).every((name) => name.length <= MAX_BRIEF_LENGTH)) return list(names, spansOf, 2);
  return first === "anyone" ? spansOf(first) : say`${plural(names.length, noun)}`;
}

const rankOf = (who: string): number => (who === "anyone" ? 0 : who.endsWith(".amazonaws.com") ? 2 : 1);

/** For the first line: "gives `alice` and `ci` more access". */
export function accessClauses(stacks: Stack[]): Phrase[] {
  const rows = stacks.flatMap(({ detail }) => detail.access?.rows ?? []);
  const gains = rows.filter(({ change, kind }) => change === "gains" && kind !== "deny");
  const whoIn = (some: AccessRow[]): string[] =>
    unique(some.flatMap(({ who }) => who)).sort((a, b) => rankOf(a) - rankOf(b));
  const ports = gains.filter(({ kind }) => kind === "port");
  const gaining = whoIn(gains.filter(({ kind }) => kind !== "port"));
  // Without its Deny, a principal has only what some other statement allows, which may be nothing.
  const undenied = whoIn(rows.filter(({ change, kind }) => change === "loses" && kind === "deny"));
  const losing = whoIn(rows.filter((row) => row.change === "loses" && row.kind !== "deny"));
  const opened = unique(ports.flatMap(({ what }) => what));
  const clauses = [
    gaining.length > 0 && say`grants access to ${brief(gaining)}`,
    undenied.length > 0 && say`removes a Deny for ${brief(undenied)}`,
    ports.length > 0 && say`opens ${opened.length === 1 ? opened[0] : "ports"} to ${brief(whoIn(ports), "source")}`,
  ].filter((clause) => !!clause);
  if (clauses.length > 0) return clauses;
  const isOpen = rows.some(({ change }) => change === "unknown" || change === "condition");
  // A loss alone must not read as if nobody could gain.
  return [
    losing.length > 0 && say`takes access from ${brief(losing)}`,
    isOpen && say`may change who has access`,
  ].filter((clause) => !!clause);
}
