import { logsByStack } from "../analyse/applied/matching.ts";
import { withOutcomes } from "../analyse/applied/outcomes.ts";
import type { ApplyLog } from "../model/applied.ts";
import { LIMITS } from "../model/limits.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import type { Stack } from "../model/review.ts";
import { readApplyLogs } from "../read/apply/index.ts";
import { ungzip } from "../read/gzip.ts";
import { fileTooLarge } from "../read/kinds.ts";
import type { ReadOptions } from "../read/options.ts";
import { decodeText } from "../read/text.ts";
import type { Part } from "./input.ts";

function logsIn({ name, bytes }: InputFile, options: ReadOptions): ApplyLog[] {
  if (bytes.length > LIMITS.fileBytes) throw fileTooLarge(bytes, name);
  const logs = readApplyLogs(decodeText(ungzip(bytes, options)));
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

/** Adds to each plan what apply did with it: by these log files, or else by the log that it was printed in. */
export function withApplyLogs(parts: Part[], files: InputFile[], options: ReadOptions): Part[] {
  const stacks = parts.flatMap(({ review }) => review.stacks);
  const paired =
    files.length > 0
      ? logsByStack(
          stacks,
          files.flatMap((file) => logsIn(file, options)),
        )
      : undefined;
  return parts.map((part) => {
    const applied = (stack: Stack, index: number): Stack => {
      const log = paired?.get(stack) ?? part.logs?.[index];
      return log ? withOutcomes(stack, log, part.masks?.[index] ?? firstWords) : stack;
    };
    return { ...part, review: { ...part.review, stacks: part.review.stacks.map(applied) } };
  });
}
