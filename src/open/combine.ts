import { unique } from "../model/collections.ts";
import { mergeMarks } from "../model/marks.ts";
import type { Path } from "../model/path.ts";
import type { InputFile, Plan } from "../model/plan.ts";
import type { Refusal } from "../model/refusal.ts";
import { FORMAT_VERSION, type Review } from "../model/review.ts";
import { withDistinctIds } from "../share/plan-id.ts";
import type { PassedOver } from "./account.ts";
import type { Companions, Input, Part } from "./input.ts";
import { type Revealed, revealValue, secretPrintOf } from "./reveal.ts";

/** What a stack was read from. */
interface Origin {
  input?: Input;
  /** Among the plans of that input. */
  position: number;
  /** With its raw values, unless the options let go of it. Never export it. */
  plan?: Plan;
  companions?: Companions;
  log?: InputFile;
}

export interface Opened {
  review: Review;
  /** By stack. */
  origins: Origin[];
  /** The settings files that came in archives. They are not applied yet. */
  settings: InputFile[];
  /** Why a file could not be read or used. */
  refusals: Map<InputFile, Refusal>;
  /** The plans that these came after, and the logs that are about those. */
  previous?: { opened: Opened; logs: InputFile[] };
  /** What a link or page was showing when it was made. */
  view?: URLSearchParams;
  /** A masked value, for the screen of someone who opened the plan itself. Never export it. */
  reveal(stack: number, instance: number, path: Path): Revealed | undefined;
  canReveal: boolean;
  /** For the ticks of someone who opened the plan itself. Never export it. */
  secretPrint(stack: number, instance: number): string | undefined;
  /** Some of it came from an encrypted page. */
  wasEncrypted: boolean;
}

export function combine(
  parts: Part[],
  unreadable: Review["detail"]["unreadable"] = [],
  passed: PassedOver = [],
): Opened {
  const details = parts.map(({ review }) => review.detail);
  const marks = details.flatMap((detail) => detail.marks ?? []);
  const hidden = details.flatMap((detail) => detail.hidden ?? []);
  const goneStacks = details.flatMap((detail) => detail.goneStacks ?? []);
  const passedOver = [...details.flatMap((detail) => detail.passedOver ?? []), ...passed];
  const gate = details.find((detail) => detail.gate)?.gate;
  const review: Review = {
    formatVersion: FORMAT_VERSION,
    stacks: withDistinctIds(parts.flatMap((part) => part.review.stacks)),
    detail: {
      omitted: unique(details.flatMap((detail) => detail.omitted)),
      unreadable: [...details.flatMap((detail) => detail.unreadable), ...unreadable],
      ...(goneStacks.length > 0 && { goneStacks }),
      ...(passedOver.length > 0 && { passedOver }),
      ...(gate && { gate }),
      ...(marks.length > 0 && { marks: marks.reduce((all, next) => mergeMarks(all, next)) }),
      ...(hidden.length > 0 && { hidden }),
    },
  };
  const plans = parts.flatMap((part) => part.review.stacks.map((_, index) => part.plans[index]));
  return {
    review,
    origins: parts.flatMap(({ review: { stacks }, input, companions, logFiles, plans: own }) =>
      stacks.map((_, position) => ({
        input,
        position,
        plan: own[position],
        companions: companions?.[position],
        log: logFiles?.[position],
      })),
    ),
    settings: [],
    refusals: new Map(),
    view: parts.length === 1 ? parts[0]?.view : undefined,
    wasEncrypted: parts.some((part) => part.wasEncrypted),
    canReveal: plans.some(Boolean),
    secretPrint: (stack, instance) => secretPrintOf(plans[stack], review.stacks[stack]?.instances[instance], instance),
    reveal: (stack, instance, path) => revealValue(plans[stack], review.stacks[stack]?.instances[instance], path),
  };
}
