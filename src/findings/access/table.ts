// Folds the facts that a plan changes into a few rows.

import { HOLE } from "../../language/evaluate/term.ts";
import type { Access, AccessRow } from "../../model/access.ts";
import { groupBy, unique } from "../../model/collections.ts";
import { ELIDED } from "../../model/printable/words.ts";
import { UNKNOWN_TEXT } from "../../model/shown.ts";
import type { Inspection } from "../inspection.ts";
import { accessDifference, type Fact } from "./difference.ts";
import { ANYONE } from "./grants.ts";

const MAX_ROWS = 40;
const MAX_ITEMS = 100;
const MAX_ADDRESSES = 20;
/** whyplan's own words around a value. */
const OWN_WORDS = /^(?:policy|all but|whoever has) |^(?:key|secret|certificate|storage):/;

/** The cloud's own words. They show even behind an unknown, where Terraform prints nothing of a policy. */
const ACTION =
  /^(?:[a-z][a-z\d-]*:[A-Za-z*][A-Za-z\d*]*|roles\/[\w.]+|(?:[A-Z][A-Za-z]* )*(?:Reader|Contributor|Owner|User|Administrator|Officer|Operator))$/;
const SERVICE = /^[a-z][a-z\d.-]*\.amazonaws\.com$/;

type Draft = Omit<AccessRow, "isLimited"> & { condition: string };

/** Joins the rows that agree in all but one column. */
function foldedOn(column: "who" | "what" | "on", rows: Draft[]): Draft[] {
  const groups = groupBy(rows, (row) =>
    JSON.stringify({ ...row, [column]: [], addresses: [], condition: !!row.condition }),
  );
  return [...groups.values()].flatMap((alike) => {
    const all = (name: typeof column | "addresses"): string[] => unique(alike.flatMap((row) => row[name]));
    return alike.slice(0, 1).map((first) => ({ ...first, [column]: all(column).sort(), addresses: all("addresses") }));
  });
}

function rowsOf(change: AccessRow["change"], facts: Fact[]): Draft[] {
  const single = facts.map(({ kind, who, what, on, condition, resource }): Draft => {
    return {
      change,
      kind,
      who: [who],
      what: what ? [what] : [],
      on: on ? [on] : [],
      condition,
      addresses: [resource.instance.address],
    };
  });
  return foldedOn("who", foldedOn("on", foldedOn("what", single)));
}

export function accessTable(inspection: Inspection): Access | undefined {
  if (inspection.tree.pendingBlocks.size === 0 || inspection.tree.plan.input === "printed-plan") return undefined;
  const { show } = inspection;
  const { names, gained, lost, unseen } = accessDifference(inspection);
  const shown = (text: string, isAction = false): string => {
    const [lead = ""] = OWN_WORDS.exec(text) ?? [];
    const value = text.slice(lead.length).replaceAll(HOLE, UNKNOWN_TEXT);
    const owner = [value, value.replace(/[/:][^/:]*$/, "")].find((name) => names.owners.has(name));
    const address = owner && names.owners.get(owner)?.instance.address;
    if (value === ANYONE || (address && address === owner)) return lead + value;
    const safe = show(value, isAction ? ACTION.test(value) : SERVICE.test(value));
    return lead + (address && safe !== value ? address + show(value.slice(owner.length)) : safe);
  };
  const cut = (texts: string[], each = (text: string): string => shown(text)): string[] => [
    ...unique(texts.slice(0, MAX_ITEMS).map(each)),
    ...(texts.length > MAX_ITEMS ? [ELIDED] : []),
  ];
  const keyOf = ({ kind, who, what, on, condition }: Fact): string => [kind, who, what, on, !!condition].join("\0");
  const [had, has] = [new Set(lost.map(keyOf)), new Set(gained.map(keyOf))];
  const drafts = [
    ...rowsOf(
      "gains",
      gained.filter((fact) => !had.has(keyOf(fact))),
    ),
    ...rowsOf(
      "condition",
      gained.filter((fact) => had.has(keyOf(fact))),
    ),
    ...rowsOf(
      "loses",
      lost.filter((fact) => !has.has(keyOf(fact))),
    ),
  ];
  const rows = drafts.slice(0, MAX_ROWS).map(
    ({ condition, who, what, on, addresses, ...row }): AccessRow => ({
      ...row,
      who: cut(who),
      what: row.kind === "port" ? cut(what, String) : cut(what, (text) => shown(text, true)),
      on: cut(on),
      isLimited: condition ? true : undefined,
      addresses: addresses.slice(0, MAX_ADDRESSES),
    }),
  );
  const addresses = unique(unseen.map(({ instance }) => instance.address));
  if (addresses.length > 0) rows.push({ change: "unknown", kind: "grant", who: [], what: [], on: [], addresses });
  return rows.length > 0 ? { rows, more: Math.max(0, drafts.length - MAX_ROWS) } : undefined;
}
