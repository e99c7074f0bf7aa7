import { remember } from "../../model/collections.ts";
import type { Finding } from "../../model/finding.ts";
import type { Forecast } from "../../model/forecast.ts";
import type { Stack } from "../../model/review.ts";
import { statefulRow } from "../providers/index.ts";
import { isSpeculative, type NextChange } from "./forecast/changes.ts";
import type { Outlook } from "./forecast/index.ts";
import type { Join } from "./join/join.ts";
import type { Member } from "./member.ts";

const RULE = "upstream-changes";

const created = new WeakMap<Stack, Set<string>>();
const createdBy = ({ instances }: Stack): Set<string> =>
  new Set(instances.flatMap(({ address, action }) => (action === "create" ? address : [])));

/** A change that deletes stored data, or may. */
function dataLoss(stack: Stack, change: NextChange, { address, action, detail }: Forecast): Omit<Finding, "rule">[] {
  const row = statefulRow(change.type ?? "");
  const destroys = action === "delete" || action === "replace";
  if (!row || !(destroys || detail.mayReplace) || isSpeculative(change)) return [];
  // What this plan has yet to create holds nothing.
  if (remember(created, stack, () => createdBy(stack)).has(address)) return [];
  const severity = destroys && !row.minor ? "danger" : "warning";
  return [
    {
      address,
      severity,
      detail: { evidence: "traced", variant: destroys && !detail.may ? action : "may-replace", holds: row.holds },
    },
  ];
}

/** The plan goes out of date, and what is worst about that: lost data, or a plan that will fail. */
export function upstreamFindings(
  { waitsFor, stack }: Member,
  { instances, outputs }: Outlook,
  joins: Join[],
): Finding[] {
  const all = [...instances, ...outputs];
  const [first] = all;
  if (!first || waitsFor.length === 0) return [];
  const losses = all.flatMap(([change, shown]) => dataLoss(stack, change, shown));
  const failing = all.find(([change]) => change.fails)?.[1];
  const severity = all.every(([change]) => isSpeculative(change)) ? "note" : "warning";
  const general: Omit<Finding, "rule"> = {
    address: (failing ?? first[1]).address,
    severity,
    detail: { evidence: "traced", variant: failing ? "fails" : "out-of-date" },
  };
  const isGuess = joins.some(
    ({ upstream, evidence }) => upstream && evidence === "inferred" && waitsFor.includes(upstream),
  );
  const stacks = waitsFor.map((other) => other.stack.detail.name);
  return (losses.length > 0 && !failing ? losses : [...losses, general]).map((finding) => ({
    rule: RULE,
    ...finding,
    detail: { ...finding.detail, stacks, evidence: isGuess ? "inferred" : "traced" },
  }));
}

export function mockFinding({ name, upstream }: Join): Finding {
  const stacks = upstream ? [upstream.stack.detail.name] : [];
  return { rule: RULE, address: name, severity: "warning", detail: { evidence: "traced", variant: "mocked", stacks } };
}
