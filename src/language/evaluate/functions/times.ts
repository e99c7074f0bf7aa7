import { parseFraction } from "../numbers/fraction.ts";
import { NUMBER, STRING } from "../types/type.ts";
import { invalid, onStrings, type TermFunction } from "./definition.ts";

interface Time {
  /** The time on the clock in its zone, to the second, held as if that were UTC. */
  clock: Date;
  nanoseconds: bigint;
  /** `+02:00`, or `+00:00` for UTC. */
  offset: string;
}

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const SECOND = 1_000_000_000n;
const UTC = "+00:00";
const UNITS = new Map(
  Object.entries({
    ns: 1n,
    us: 1000n,
    µs: 1000n,
    μs: 1000n,
    ms: 1_000_000n,
    s: SECOND,
    m: 60n * SECOND,
    h: 3600n * SECOND,
  }),
);

function parseTime(text: string): Time {
  const [, local = "", fraction = "", zone = ""] = RFC_3339.exec(text) ?? invalid();
  const clock = new Date(`${local}Z`);
  // JavaScript rolls 30 February over into March.
  if (Number.isNaN(clock.getTime()) || !clock.toISOString().startsWith(local)) return invalid();
  return {
    clock,
    nanoseconds: BigInt(fraction.padEnd(9, "0").slice(0, 9)),
    offset: /^Z|00:00/.test(zone) ? UTC : zone,
  };
}

/** In nanoseconds, from a duration as Go writes it: `1h30m`, `-1.5h`. */
function parseDuration(text: string): bigint {
  const [, sign, rest = ""] = /^([+-]?)(.+)$/.exec(text) ?? invalid();
  const parts = rest === "0" ? [] : rest.split(/(?<=[^\d.])(?=[\d.])/);
  const total = parts.reduce((made, part) => {
    const [, amount = "", unit = ""] = /^([\d.]+)([^\d.]+)$/.exec(part) ?? invalid();
    const [numerator, denominator] = parseFraction(amount) ?? invalid();
    return made + (numerator * (UNITS.get(unit) ?? invalid())) / denominator;
  }, 0n);
  return total >= 1n << 63n ? invalid() : sign === "-" ? -total : total;
}

function timeadd(text: string, duration: string): string | undefined {
  const { clock, nanoseconds, offset } = parseTime(text);
  const added = nanoseconds + parseDuration(duration);
  const seconds = added / SECOND - (added % SECOND < 0n ? 1n : 0n);
  const [local] = /^\d{4}-.{14}/.exec(new Date(clock.getTime() + Number(seconds) * 1000).toISOString()) ?? [];
  return local && local + (offset === UTC ? "Z" : offset);
}

function instantOf(text: string): bigint {
  const { clock, nanoseconds, offset } = parseTime(text);
  return BigInt(Date.parse(clock.toISOString().replace("Z", offset))) * 1_000_000n + nanoseconds;
}

function datePart(token: string, { clock, offset }: Time): string {
  const named = (part: "month" | "weekday"): string =>
    clock.toLocaleString("en-US", { [part]: token.length === 3 ? "short" : "long", timeZone: "UTC" });
  const hours = clock.getUTCHours();
  if (/^(YY){1,2}$/.test(token)) return clock.toISOString().slice(4 - token.length, 4);
  if (/^(M{3,4}|E{3,4})$/.test(token)) return named(token.startsWith("M") ? "month" : "weekday");
  if (token === "AA" || token === "aa")
    return (token === "AA" ? ["AM", "PM"] : ["am", "pm"])[Number(hours >= 12)] ?? "";
  const compact = offset.replace(":", "");
  const zones = [offset === UTC ? "Z" : offset, undefined, offset === UTC ? "UTC" : compact, compact, offset];
  if (token.startsWith("Z")) return zones[token.length - 1] ?? invalid();
  const numbers = {
    M: clock.getUTCMonth() + 1,
    D: clock.getUTCDate(),
    h: hours,
    H: hours % 12 || 12,
    m: clock.getUTCMinutes(),
    s: clock.getUTCSeconds(),
  };
  const number = token.length <= 2 ? new Map(Object.entries(numbers)).get(token.charAt(0)) : undefined;
  return String(number ?? invalid()).padStart(token.length, "0");
}

function formatdate(pattern: string, text: string): string {
  const time = parseTime(text);
  return pattern.replace(/''|'((?:[^']|'')*)('?)|([a-zA-Z])\3*/g, (token, quoted?: string, closing?: string) => {
    if (!token.startsWith("'")) return datePart(token, time);
    return quoted === undefined ? "'" : closing ? quoted.replaceAll("''", "'") : invalid();
  });
}

export const TIME_FUNCTIONS: Record<string, TermFunction> = {
  formatdate: onStrings(STRING, formatdate),
  timeadd: onStrings(STRING, timeadd),
  timecmp: onStrings(NUMBER, (a, b) => Math.sign(Number(instantOf(a) - instantOf(b)))),
};
