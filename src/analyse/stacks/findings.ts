import { parseAddress } from "../../model/address.ts";
import { type Finding, type FindingOf, isOf } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { statefulRow } from "../../providers/index.ts";
import type { Outlook } from "./forecast/index.ts";
import type { Join } from "./join/join.ts";
import type { Member } from "./member.ts";

const RULE = "upstream-changes";

type Raised = Omit<FindingOf<"upstream-changes">, "rule">;

/** The findings of the next plan, as far as they are about what the forecast lists. */
function findingsAhead(stack: Stack, { instances, findings }: Outlook): Raised[] {
  const listed = new Map(instances.map((one) => [one.address, one]));
  // What this plan has yet to create holds nothing.
  const created = new Set(stack.instances.flatMap(({ address, action }) => (action === "create" ? address : [])));
  const known = new Set(stack.findings.map(({ rule, address }) => `${rule} ${address}`));
  const raised = findings.flatMap((finding): Raised[] => {
    const { rule, address, severity } = finding;
    const holds = isOf(finding, "stateful-destroy") && finding.detail.holds;
    const change = listed.get(address);
    if (!change || severity === "note") return [];
    const { may } = change.detail;
    if (rule === "stateful-destroy" && created.has(address)) return [];
    if (holds)
      return [
        { address, severity, detail: { evidence: "traced", variant: may ? "may-replace" : change.action, holds } },
      ];
    // A rule takes an unknown for a change, and the value may yet turn out the same.
    if (may || known.has(`${rule} ${address}`)) return [];
    return [{ address, severity, detail: { evidence: "traced", variant: "finding", nextRule: rule } }];
  });
  const possible = instances.flatMap(({ address, detail }): Raised[] => {
    const holds = detail.mayReplace && statefulRow(parseAddress(address)?.resource?.type ?? "")?.holds;
    if (!holds || created.has(address)) return [];
    return [{ address, severity: "warning", detail: { evidence: "traced", variant: "may-replace", holds } }];
  });
  return [...raised, ...possible];
}

/** The plan goes out of date, and what is worst about that: a plan that will fail, or what its findings will say. */
export function upstreamFindings({ waitsFor, stack }: Member, outlook: Outlook, joins: Join[]): Finding[] {
  const all = [...outlook.instances, ...outlook.outputs, ...outlook.mayFollow];
  const [first] = all;
  if (!first || waitsFor.length === 0) return [];
  const ahead = findingsAhead(stack, outlook);
  const failing = all.find(({ detail }) => detail.fails);
  const isProtected = failing?.detail.failure?.kind === "prevent-destroy";
  const general: Raised = {
    address: (failing ?? first).address,
    severity: outlook.isSpeculative ? "note" : "warning",
    detail: { evidence: "traced", variant: isProtected ? "prevented" : failing ? "fails" : "out-of-date" },
  };
  const isGuess = joins.some(
    ({ upstream, evidence }) => upstream && evidence === "inferred" && waitsFor.includes(upstream),
  );
  const stacks = waitsFor.map((other) => other.stack.detail.name);
  return (ahead.length > 0 && !failing ? ahead : [...ahead, general]).map((finding) => ({
    rule: RULE,
    ...finding,
    detail: { ...finding.detail, stacks, evidence: isGuess ? "inferred" : "traced" },
  }));
}

export function mockFinding({ name, upstream }: Join): Finding {
  const stacks = upstream ? [upstream.stack.detail.name] : [];
  return { rule: RULE, address: name, severity: "warning", detail: { evidence: "traced", variant: "mocked", stacks } };
}
