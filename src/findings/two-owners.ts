import { agrees } from "../language/agreement.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import type { Finding } from "../model/finding.ts";
import { childOf } from "../model/value.ts";
import { type Claimed, claimsIn } from "./conflicts/claims.ts";
import { type Namesakes, namesakesIn, raiseAt, reusesObject } from "./conflicts/namesakes.ts";
import { valuesOf } from "./conflicts/naming.ts";
import { type Inspection, ignores, type Raised } from "./inspection.ts";

/** Arguments that only label the resource or steer the provider. */
const NOT_SENT = new Set(["timeouts", "allow_overwrite", "overwrite", "force_destroy"]);

/** Whether the two ask for different things. Two copies of one attachment do not fight. */
function disagree({ row, kept, other }: Namesakes): boolean {
  const both = [kept, other.resource];
  const identifying = new Set([row.key, ...row.within]);
  const isLabel = (name: string): boolean => name === "name" && /_(?:attachment|membership)$/.test(kept.instance.type);
  const names = both.flatMap(({ declaration }) => [...(declaration?.arguments.keys() ?? [])]);
  return names.some((name) => {
    if (identifying.has(name) || NOT_SENT.has(name) || isLabel(name) || both.some((one) => ignores(one, [name])))
      return false;
    const [a, b] = both.map((resource) => childOf(valuesOf({ resource, side: "after" }), name));
    const agreement = agrees(a, b);
    // Two blocks rarely build the same unknown value.
    return agreement === "no" || (agreement === "maybe" && kept.block !== other.resource.block);
  });
}

function raiseTwice(pair: Namesakes): Raised[] {
  const isCreated = ({ instance }: ResourceInstance): boolean => instance.action === "create";
  const weight = (resource: ResourceInstance): number =>
    Number(isCreated(resource)) + Number(resource.instance.action !== "no-op");
  const [own, other] =
    weight(pair.other.resource) > weight(pair.kept)
      ? [pair.other.resource, pair.kept]
      : [pair.kept, pair.other.resource];
  const arrives = isCreated(own) || own.instance.action === "replace";
  if (arrives && !reusesObject({ ...pair, kept: own })) return [raiseAt(own, other, pair, "name")];
  if (disagree(pair)) return [raiseAt(own, other, pair, "setting")];
  // Two equal attachments are common and harmless. Two queues of one name were hardly meant to be one.
  const isNamedTwice =
    arrives && pair.row.secondCreate === "reuses" && pair.row.key.endsWith("name") && pair.row.within.length === 0;
  return isNamedTwice ? [{ ...raiseAt(own, other, pair, "copy"), severity: "warning" }] : [];
}

function raiseClaimed({ row, owner, member, evidence }: Claimed): Raised {
  return {
    address: member.instance.address,
    severity: evidence === "inferred" ? "warning" : "danger",
    detail: {
      evidence,
      variant: row.isExclusive ? "exclusive" : row.evenUnset ? "implicit" : "inline",
      paths: Object.keys(row.link)
        .slice(0, 1)
        .map((name) => name.split(".")),
      other: { address: owner.instance.address, path: [row.argument] },
    },
  };
}

export function twoOwners(inspection: Inspection): Raised[] {
  if (inspection.tree.plan.mode !== "normal") return [];
  const twice = namesakesIn(inspection).filter(({ other }) => other.side === "after");
  return [...claimsIn(inspection).map(raiseClaimed), ...twice.flatMap(raiseTwice)];
}

/** What one of two owners did is no change from outside Terraform. */
export function withoutFalseDrift(findings: Finding[]): Finding[] {
  const fights = findings.filter(({ rule }) => rule === "two-owners");
  const whole = new Set(
    fights.flatMap(({ address, detail: { other } }) => [address, other?.path ? "" : other?.address]),
  );
  const claimed = new Set(fights.map(({ detail: { other } }) => `${other?.address} ${other?.path?.[0]}`));
  return findings.flatMap((finding) => {
    const { rule, address, detail } = finding;
    if (rule !== "drift-reverted") return [finding];
    const paths = detail.paths?.filter(([name]) => !claimed.has(`${address} ${name}`));
    return whole.has(address) || paths?.length === 0 ? [] : [{ ...finding, detail: { ...detail, paths } }];
  });
}
