import { append, groupBy } from "../../../model/collections.ts";
import type { Point } from "../picture.ts";
import type { Way } from "./ways.ts";

/** A straight stretch of one bundle in one channel. */
interface Run {
  bundle: string;
  low: number;
  high: number;
  /** Where it turns off, and to which side. */
  turns: { at: number; side: number }[];
  /** The corners that move with it. */
  corners: Point[];
  track: number;
}

/** A corner on a track is its channel plus this much for each track from the middle. */
export const TRACK = 1 / 4096;
/** An edge ends at the side of its card, so what arrives on one side never meets what leaves on the other. */
const CARD_SIDE = 0.4;

const overlap = (a: Run, b: Run): boolean => a.low <= b.high && b.low <= a.high;

/** Groups runs that overlap, directly or by way of others. */
function clusters(runs: Run[]): Run[][] {
  const found: Run[][] = [];
  let reach = -Infinity;
  for (const run of runs.toSorted((a, b) => a.low - b.low)) {
    if (run.low > reach) found.push([]);
    found.at(-1)?.push(run);
    reach = Math.max(reach, run.high);
  }
  return found;
}

function merged(runs: Run[]): Run {
  return {
    ...(runs[0] as Run),
    high: Math.max(...runs.map(({ high }) => high)),
    turns: runs.flatMap(({ turns }) => turns),
    corners: runs.flatMap(({ corners }) => corners),
  };
}

/** How often two runs cross if `a` has the lower track. */
function crossings(a: Run, b: Run): number {
  const over = (run: Run, side: number, { low, high }: Run): number =>
    run.turns.reduce((sum, turn) => sum + Number(turn.side === side && turn.at >= low && turn.at <= high), 0);
  return over(a, 1, b) + over(b, -1, a);
}

/** Gives each run a track that no run beside it has, in an order with few crossings. Returns how many it takes. */
function separate(runs: Run[]): number {
  const order: Run[] = [];
  for (const run of runs) {
    let [best, lowest, cost] = [0, 0, 0];
    for (const [at, other] of order.entries()) {
      if (overlap(run, other)) cost += crossings(other, run) - crossings(run, other);
      if (cost <= lowest) [best, lowest] = [at + 1, cost];
    }
    order.splice(best, 0, run);
  }
  for (const [at, run] of order.entries())
    for (const other of order.slice(0, at)) if (overlap(run, other)) run.track = Math.max(run.track, other.track + 1);
  return 1 + Math.max(...runs.map(({ track }) => track));
}

/** Moves the stretches that run along one axis onto tracks. Returns the number of tracks in each channel. */
function spread(ways: Way[], across: keyof Point, along: keyof Point): Map<number, number> {
  const channels = new Map<number, Run[]>();
  for (const { bundle, corners } of ways) {
    for (const [at, end] of corners.entries()) {
      const start = corners[at - 1];
      if (!start || Math.round(start[along]) === Math.round(end[along])) continue;
      const ends = [
        { corner: start, other: end, next: corners[at - 2] },
        { corner: end, other: start, next: corners[at + 1] },
      ].map(({ corner, other, next }) => ({
        at: corner[along] + (next ? 0 : CARD_SIDE * Math.sign(other[along] - corner[along])),
        side: next ? Math.sign(next[across] - corner[across]) : 0,
      }));
      const [low = 0, high = 0] = ends.map((one) => one.at).sort((a, b) => a - b);
      append(channels, start[across], { bundle, low, high, turns: ends, corners: [start, end], track: 0 });
    }
  }
  const counts = new Map<number, number>();
  for (const [channel, all] of channels) {
    const runs = [...groupBy(all, ({ bundle }) => bundle).values()].flatMap((own) => clusters(own).map(merged));
    for (const cluster of clusters(runs)) {
      const count = separate(cluster);
      counts.set(channel, Math.max(count, counts.get(channel) ?? 0));
      for (const { track, corners } of cluster)
        for (const corner of corners) corner[across] = channel + (track - (count - 1) / 2) * TRACK;
    }
  }
  return counts;
}

/** Moves every corner onto a track, so that only the edges of one bundle ever run together. */
export function onTracks(ways: Way[]): Record<keyof Point, Map<number, number>> {
  // The upright runs go first: where a level run ends depends on their tracks.
  const x = spread(ways, "x", "y");
  return { x, y: spread(ways, "y", "x") };
}
