// Firewall rules of AWS, Azure and Google in one form, and which of them a change adds.

import { HOLE } from "../../language/evaluate/term.ts";
import { listed, textOf } from "../../language/policies/policy.ts";
import { childOf, isEmpty, type Value } from "../../model/value.ts";
import type { Widening } from "./widening.ts";

/** One range of ports that is open to one source. */
export interface Opening {
  argument: string;
  /** Tells a resource's rules apart. Undefined where they have no names. */
  rule?: string;
  source: string;
  protocol: string;
  from: number;
  to: number;
  /** The machines that it is limited to. Empty for all of them. */
  targets: string[];
}

export type Read = (name: string) => Value | undefined;

interface Firewall {
  /** The attributes that together name the group or network which the rules are part of. */
  group: string[];
  /** Undefined for a resource that is one rule, and so joins a group that something else makes. */
  makesGroup?: true;
  openings(read: Read): Opening[];
}

const ALL = "all";
const LAST_PORT = 65_535;
const WEB_PORTS = [80, 443];
const PROTOCOLS = new Map(
  Object.entries({ "-1": ALL, "*": ALL, "6": "tcp", "17": "udp", "1": "icmp", "58": "icmpv6" }),
);

const texts = (value: Value | undefined): string[] => listed(value).map(textOf).filter(Boolean);
export const readerOf =
  (block: Value): Read =>
  (name) =>
    childOf(block, name);
const is = (value: Value | undefined, word: string): boolean => textOf(value).toLowerCase() === word;

/** Two halves, such as `0.0.0.0/1` and `128.0.0.0/1`, are the world too. */
export const isWorld = (source: string): boolean => /^(?:\*|internet|any)$|^[\da-f.:]+\/[01]$/i.test(source);

/** `ports` are written as `22`, `80-90` or `*`. */
function openingsOf(read: Read, sources: string[], protocolName: string, ports: string[]): Opening[] {
  const protocol = PROTOCOLS.get(protocolName) ?? protocolName.toLowerCase();
  // ICMP has types in place of ports, and reaches no service.
  if (protocol.startsWith("icmp") || protocol.includes(HOLE)) return [];
  const ranges = ports.map((range) => (range === "*" ? [0, LAST_PORT] : range.split("-").map(Number)));
  return sources.flatMap((argument) =>
    texts(read(argument)).flatMap((source) =>
      ranges
        .filter((range) => range.every(Number.isFinite))
        .map(([from = 0, to = from]) => ({ argument, rule: "", source, protocol, from, to, targets: [] })),
    ),
  );
}

function awsRule(read: Read): Opening[] {
  const protocol = textOf(read("ip_protocol") ?? read("protocol"));
  const hasPorts = ["tcp", "udp"].includes(PROTOCOLS.get(protocol) ?? protocol.toLowerCase());
  const ports = hasPorts ? `${textOf(read("from_port"))}-${textOf(read("to_port"))}` : "*";
  const sources = ["cidr_ipv4", "cidr_ipv6", "cidr_blocks", "ipv6_cidr_blocks", "prefix_list_id", "prefix_list_ids"];
  const groups = ["referenced_security_group_id", "source_security_group_id", "security_groups"];
  return openingsOf(read, [...sources, ...groups], protocol, [ports]);
}

function azureRule(read: Read): Opening[] {
  if (!is(read("direction"), "inbound") || !is(read("access"), "allow")) return [];
  const ports = [...texts(read("destination_port_range")), ...texts(read("destination_port_ranges"))];
  return openingsOf(read, ["source_address_prefix", "source_address_prefixes"], textOf(read("protocol")), ports);
}

function googleRule(read: Read): Opening[] {
  if (is(read("direction"), "egress") || read("disabled") === true) return [];
  const targets = [...texts(read("target_tags")), ...texts(read("target_service_accounts"))];
  return listed(read("allow")).flatMap((allow) => {
    const ports = isEmpty(childOf(allow, "ports")) ? ["*"] : texts(childOf(allow, "ports"));
    const sources = ["source_ranges", "source_tags", "source_service_accounts"];
    return openingsOf(read, sources, textOf(childOf(allow, "protocol")), ports).map((one) => ({ ...one, targets }));
  });
}

/** A group with its rules as blocks. */
function inline(argument: string, rulesOf: (read: Read) => Opening[]): Firewall["openings"] {
  return (read) =>
    listed(read(argument)).flatMap((block) => {
      const rule = textOf(childOf(block, "name")) || undefined;
      return rulesOf(readerOf(block)).map((opening) => ({ ...opening, argument, rule }));
    });
}

const awsGroup: Firewall = { group: ["id"], makesGroup: true, openings: inline("ingress", awsRule) };

export const FIREWALLS: ReadonlyMap<string, Firewall> = new Map<string, Firewall>([
  ["aws_security_group", awsGroup],
  ["aws_default_security_group", awsGroup],
  ["aws_vpc_security_group_ingress_rule", { group: ["security_group_id"], openings: awsRule }],
  [
    "aws_security_group_rule",
    { group: ["security_group_id"], openings: (read) => (is(read("type"), "ingress") ? awsRule(read) : []) },
  ],
  [
    "azurerm_network_security_group",
    { group: ["resource_group_name", "name"], makesGroup: true, openings: inline("security_rule", azureRule) },
  ],
  [
    "azurerm_network_security_rule",
    { group: ["resource_group_name", "network_security_group_name"], openings: azureRule },
  ],
  ["google_compute_firewall", { group: ["network"], openings: googleRule }],
]);

const sameSource = (a: Opening, b: Opening): boolean =>
  a.source === b.source || (isWorld(a.source) && isWorld(b.source));

/** Whether the rules let in all that this one does, alone or between them. */
function isCovered(opening: Opening, rules: Opening[]): boolean {
  const { protocol, targets } = opening;
  const fitting = rules
    .filter((rule) => isWorld(rule.source) || sameSource(rule, opening))
    .filter((rule) => rule.protocol === ALL || rule.protocol === protocol)
    .filter(
      (rule) => rule.targets.length === 0 || (targets.length > 0 && targets.every((one) => rule.targets.includes(one))),
    );
  let next = opening.from;
  for (const { from, to } of fitting.sort((a, b) => a.from - b.from)) if (from <= next) next = Math.max(next, to + 1);
  return next > opening.to;
}

/** The same rule as before, which keeps the ports that it had. */
function hasGrown(opening: Opening, own: { before: Opening[]; after: Opening[] }): boolean {
  const earlier = own.before.filter((old) => sameSource(old, opening) && old.rule === opening.rule);
  if (opening.rule === undefined) return earlier.some((old) => isCovered(old, [opening]));
  return earlier.length > 0 && earlier.every((old) => isCovered(old, own.after));
}

export function portsOf({ protocol, from, to }: Opening): string {
  const name = protocol === ALL ? "" : `${/^\w{1,5}$/.test(protocol) ? protocol.toUpperCase() : "its"} `;
  if (from <= 1 && to >= LAST_PORT) return `all ${name}ports`;
  return from === to ? `${name}port ${from}` : `${name}ports ${from}-${to}`;
}

/** `standing` is what the rest of the group let in before. A group that is new may serve the web without remark. */
export function widenedIngress(
  own: { before: Opening[]; after: Opening[] },
  standing: Opening[],
  isNewGroup: boolean,
): Widening[] {
  const earlier = [...own.before, ...standing];
  return own.after.flatMap((opening): Widening[] => {
    const { argument, source, from, to } = opening;
    const isOpenToAll = isWorld(source);
    if (!(isOpenToAll || hasGrown(opening, own)) || source.includes(HOLE) || isCovered(opening, earlier)) return [];
    const isWeb = from === to && WEB_PORTS.includes(from);
    if (isWeb && isNewGroup) return [];
    const found = { argument, what: [portsOf(opening)], clues: [source, `${from}`, `${to}`] };
    return [{ ...found, kind: isOpenToAll ? "world" : "ports", isDanger: isOpenToAll && !isWeb }];
  });
}
