import ipaddr from "ipaddr.js";
import { floatOf } from "../numbers/arithmetic.ts";
import { list, plain, type Term } from "../term.ts";
import { BOOL, listType, NUMBER, STRING } from "../types/type.ts";
import { define, invalid, onKnown, onStrings, orInvalid, type TermFunction, wholeNumber } from "./definition.ts";

interface Network {
  start: bigint;
  prefix: number;
  /** 32 or 128. */
  bits: number;
}

const sizeOf = (bits: number, prefix: number): bigint => 1n << BigInt(bits - prefix);

/** Undefined for an IPv4 address inside an IPv6 one, which Go takes for either. */
function parseNetwork(cidr: string): Network | undefined {
  const [, address = "", length] = /^(\d+\.\d+\.\d+\.\d+|[\da-f.:]*:[\da-f.:]*)\/(\d+)$/i.exec(cidr) ?? invalid();
  if (/^[0:]*:ffff:|:.*\./i.test(address)) return undefined;
  // Terraform reads 010 as ten, where the library would read it as octal.
  const decimal = address.includes(".") ? address.replace(/\b0+(?=\d)/g, "") : address;
  const [parsed, prefix] = orInvalid(() => ipaddr.parseCIDR(`${decimal}/${length}`));
  const bytes = parsed.toByteArray();
  const [whole, bits] = [bytes.reduce((made, byte) => (made << 8n) + BigInt(byte), 0n), bytes.length * 8];
  return { start: whole - (whole % sizeOf(bits, prefix)), prefix, bits };
}

function formatAddress(address: bigint, bits: number): string {
  const bytes = Array.from({ length: bits / 8 }, (_, at) => Number((address >> BigInt(bits - 8 - at * 8)) & 255n));
  const parsed = ipaddr.fromByteArray(bytes);
  return parsed instanceof ipaddr.IPv6 ? parsed.toRFC5952String() : parsed.toString();
}

function integerIn(term: Term): bigint {
  const [numerator, denominator] = floatOf(term);
  return numerator % denominator === 0n ? numerator / denominator : invalid();
}

function cidrhost([cidr, host]: [Term, Term]): string | undefined {
  const network = parseNetwork(String(cidr.value));
  if (!network) return undefined;
  const [size, number] = [sizeOf(network.bits, network.prefix), integerIn(host)];
  if (number >= size || number < -size) return invalid();
  return formatAddress(network.start + (number < 0n ? size + number : number), network.bits);
}

function cidrsubnet([cidr, newBits, position]: [Term, Term, Term]): string | undefined {
  const [network, extra, number] = [parseNetwork(String(cidr.value)), wholeNumber(newBits), integerIn(position)];
  if (!network || extra < 0 || number < 0n) return undefined;
  const prefix = network.prefix + extra;
  if (prefix > network.bits || number >= 1n << BigInt(extra)) return invalid();
  return `${formatAddress(network.start + number * sizeOf(network.bits, prefix), network.bits)}/${prefix}`;
}

/** Each subnet comes from the sizes up to its own, and not from those after it. */
function cidrsubnets([cidr]: [Term], newBits: Term[]): Term | undefined {
  const network = [cidr, ...newBits].every(({ known }) => known) ? parseNetwork(String(cidr.value)) : undefined;
  if (!network) return undefined;
  let [next, previous] = [network.start, cidr];
  const subnets = newBits.map((term) => {
    const extra = wholeNumber(term);
    const prefix = network.prefix + extra;
    if (extra < 1 || extra > 32 || prefix > network.bits) return invalid();
    const size = sizeOf(network.bits, prefix);
    const start = ((next + size - 1n) / size) * size;
    next = start + size;
    if (next > network.start + sizeOf(network.bits, network.prefix)) return invalid();
    previous = plain(`${formatAddress(start, network.bits)}/${prefix}`, [previous, term]);
    return previous;
  });
  return list(subnets);
}

function cidrnetmask(cidr: string): string | undefined {
  const network = parseNetwork(cidr);
  if (network?.bits === 128) return invalid();
  return network && formatAddress(sizeOf(32, 0) - sizeOf(32, network.prefix), 32);
}

function cidrcontains(cidr: string, contained: string): boolean | undefined {
  const whole = contained.includes("/") ? contained : `${contained}/${contained.includes(":") ? 128 : 32}`;
  const [outer, inner] = [parseNetwork(cidr), parseNetwork(whole)];
  if (!outer || !inner) return undefined;
  if (outer.bits !== inner.bits) return invalid();
  return inner.prefix >= outer.prefix && inner.start - (inner.start % sizeOf(outer.bits, outer.prefix)) === outer.start;
}

export const NETWORK_FUNCTIONS: Record<string, TermFunction> = {
  cidrhost: onKnown({ parameters: [STRING, NUMBER], result: STRING }, cidrhost),
  cidrsubnet: onKnown({ parameters: [STRING, NUMBER, NUMBER], result: STRING }, cidrsubnet),
  cidrsubnets: define({ parameters: [STRING], rest: NUMBER, result: listType(STRING) }, cidrsubnets),
  cidrnetmask: onStrings(STRING, cidrnetmask),
  cidrcontains: onStrings(BOOL, cidrcontains),
};
