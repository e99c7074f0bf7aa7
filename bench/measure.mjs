import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fail, root } from "../scripts/run.mjs";

export const RUNS = Number(process.env.BENCH_RUNS ?? 3);

const TELL_PEAK = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

export const whyplan = (...args) => [join(root, "dist/node/whyplan.js"), ...args];
export const explain = (...args) => whyplan("explain", ...args);

function runNode(args) {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, ["--import", TELL_PEAK, ...args], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (status !== 0) fail(`This failed: node ${args.join(" ")}\n${stderr}`);
  return { ms: performance.now() - start, megabytes: Number(output[3]) / 1024 };
}

/** The median time and peak memory of each Node process. They take turns, so that a busy spell falls on all alike. */
export function measureNode(commands, runs = RUNS) {
  const rounds = Array.from({ length: runs }, () => commands.map(runNode));
  return commands.map((_, index) => ({
    ms: median(rounds.map((round) => round[index].ms)),
    megabytes: median(rounds.map((round) => round[index].megabytes)),
  }));
}

export const ms = (time) => `${Math.round(time)} ms`;
export const megabytes = (size) => `${Math.round(size)} MB`;
export const times = (figure, base) => `${(figure / base).toFixed(1)}×`;

/** The times of `explain` without and with an earlier configuration, and their ratio. */
export function costOfProof(args, before) {
  const [alone, proved] = measureNode([explain(...args), explain(...args, "--before", before)]);
  return [ms(alone.ms), ms(proved.ms), times(proved.ms, alone.ms)];
}

export function printTable(head, rows) {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`${lines.join("\n")}\n`);
}
