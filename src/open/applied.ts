import { logsByStack } from "../analyse/applied/matching.ts";
import { withOutcomes } from "../analyse/applied/outcomes.ts";
import type { ApplyLog } from "../model/applied.ts";
import { compareText } from "../model/collections.ts";
import { LIMITS } from "../model/limits.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import type { Stack } from "../model/review.ts";
import { readApplyLogs } from "../read/apply/index.ts";
import { ungzip } from "../read/gzip.ts";
import { fileTooLarge } from "../read/kinds.ts";
import { decodeText } from "../read/text.ts";
import type { OpenOptions, Part } from "./input.ts";

function logsIn({ name, bytes }: InputFile): ApplyLog[] {
  if (bytes.length > LIMITS.fileBytes) throw fileTooLarge(bytes, name);
  const logs = readApplyLogs(decodeText(ungzip(bytes)));
  if (logs.length > 0) return logs.map((log) => ({ ...log, label: log.label || name }));
  throw new Refusal(
    `${name} is not the log of an apply: it shows no step, error or result.`,
    "Keep all that apply prints:",
    ["terraform apply -no-color plan.tfplan 2>&1 | tee apply.log"],
  );
}

/** A shared review no longer knows its plan's secrets, so only the words that introduce an error are kept. */
const firstWords = (text: string): string =>
  text.replace(/^([^:("'\n]{0,200})[\s\S]*/, (all, start) => (all === start ? all : `${start.trim()} …`));

/** A log that nobody named as one. */
export interface FoundLog {
  file: InputFile;
  /** It was added by itself. One that only lies in a folder may be left over from another run. */
  isPicked: boolean;
}

interface Found {
  logs: FoundLog[];
  /** Gains why a log fits no plan. */
  refusals: Map<InputFile, Refusal>;
  /** So many of the last parts are the plans that the others came after. */
  earlier: number;
}

function isAllPlanned({ steps }: ApplyLog, { instances }: Stack): boolean {
  const changing = new Set(instances.flatMap(({ action, address }) => (action === "no-op" ? [] : address)));
  return steps.length > 0 && steps.every(({ action, address }) => action === "read" || changing.has(address));
}

function pairFound({ file, isPicked }: FoundLog, stacks: Stack[], earlier: Stack[]): Map<Stack, ApplyLog> {
  const logs = logsIn(file).filter((log) => isPicked || stacks.some((stack) => isAllPlanned(log, stack)));
  try {
    return logsByStack(stacks, logs);
  } catch (error) {
    // If it fits a plan and the next one alike, apply did nothing, and was followed by that next plan.
    if (earlier.length === 0) throw error;
    return logsByStack(earlier, logs);
  }
}

/** Adds to each plan what apply did with it: by the named logs, by those that were found, or by the one it was printed in. */
export function withApplyLogs(parts: Part[], { logs, refusals, earlier }: Found, options: OpenOptions): Part[] {
  const stacksOf = (some: Part[]): Stack[] => some.flatMap(({ review }) => review.stacks);
  const named = options.applied?.flatMap((file) => logsIn(file)) ?? [];
  const paired = named.length > 0 ? logsByStack(stacksOf(parts), named) : new Map<Stack, ApplyLog>();
  const files = new Map<Stack, InputFile>();
  for (const found of named.length > 0 ? [] : logs.toSorted((a, b) => compareText(a.file.name, b.file.name))) {
    const free = (some: Part[]): Stack[] => stacksOf(some).filter((stack) => !paired.has(stack));
    try {
      for (const [stack, log] of pairFound(found, free(parts), free(parts.slice(parts.length - earlier)))) {
        paired.set(stack, log);
        files.set(stack, found.file);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.set(found.file, error);
    }
  }
  return parts.map((part) => {
    const { stacks } = part.review;
    const applied = (stack: Stack, index: number): Stack => {
      const log = paired.get(stack) ?? part.logs?.[index];
      return log ? withOutcomes(stack, log, part.masks?.[index] ?? firstWords) : stack;
    };
    return {
      ...part,
      logFiles: stacks.map((stack) => files.get(stack)),
      review: { ...part.review, stacks: stacks.map(applied) },
    };
  });
}
