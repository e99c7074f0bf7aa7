import type { OptionalParts } from "../analyse/index.ts";
import type { ApplyLog } from "../model/applied.ts";
import type { StackInputs } from "../model/input-set.ts";
import type { InputFile, Plan } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { FORMAT_VERSION, type Omission, type Review, type Stack } from "../model/review.ts";
import type { Earlier } from "../model/sources.ts";
import { filesInArchive, isArchive } from "../read/archive.ts";
import { ungzip } from "../read/gzip.ts";
import { readPlans } from "../read/index.ts";
import { kindOf } from "../read/kinds.ts";
import { applySources, type SourceFolder } from "../read/source/index.ts";
import { decodeText } from "../read/text.ts";
import type { Shared } from "../share/link.ts";
import type { Found, PassedOver } from "./account.ts";
import type { Joining } from "./joining.ts";
import { isStale } from "./stale.ts";

export interface OpenOptions extends OptionalParts {
  /** The root module's folder. */
  sources?: SourceFolder;
  /** The logs of the runs that applied these plans. */
  applied?: InputFile[];
  /** Of an encrypted page. */
  key?: string;
  /** False lets go of each plan's raw values as soon as it is analysed. */
  revealable?: boolean;
  onProgress?(stage: string): void;
  /** The earlier configuration of a plan, from which its causes are proved. */
  earlierOf?(plan: Plan, input: Input): Promise<Earlier>;
  /** The files in and around a folder that an input's name leads to, such as a Terragrunt unit's. */
  folderAt?(path: string): SourceFolder;
}

export interface Input extends Pick<Found, "suspected" | "twinPlans"> {
  /** `bytes` is not kept, so it may be a getter that reads the file each time. */
  file: InputFile;
  /** What to call it in place of the file's name. */
  stackName?: string;
  /** The folder on disk that was searched to find it. */
  foundIn?: string;
  /** Used when the options name no sources. */
  sources?: SourceFolder;
  /** For an input that came in a folder or archive, in place of that of the options. */
  folderAt?: OpenOptions["folderAt"];
  /** For an input from a set: finds what goes with one of its plans. */
  companionsOf?(plan: Plan, isOnlyPlan: boolean): Companions;
  /** The archive that it came in. */
  outer?: Input;
}

export interface Companions {
  sources?: SourceFolder;
  /** The path of that folder. */
  root?: string;
  /** Ask once the plan has its source. */
  earlier(): Promise<Earlier | undefined>;
  uses: Pick<StackInputs, "source" | "earlier">;
}

/** What is to be read, and the files that need not be. */
export interface Inputs {
  inputs: Input[];
  passedOver: PassedOver;
  logs?: InputFile[];
}

/** What one input gave. `plans` lines up with the Review's stacks, or is empty. */
export interface Part extends Shared {
  plans: Plan[];
  input?: Input;
  /** By stack. */
  companions?: (Companions | undefined)[];
  /** By stack: the file that gave its outcomes. */
  logFiles?: (InputFile | undefined)[];
  /** By stack, where the plan itself was read and an apply log may follow. */
  masks?: ((text: string) => string)[];
  /** By stack, where the text of a printed plan goes on to apply it. */
  logs?: (ApplyLog | undefined)[];
}

export interface Archive {
  files: InputFile[];
}

export async function openInput(
  input: Input,
  options: OpenOptions,
  joining: Joining,
  hasLogs: boolean,
): Promise<Part | Archive> {
  const name = input.stackName ?? input.file.name;
  options.onProgress?.(`Reading ${name}`);
  const read = await readInput(input, options);
  if (!Array.isArray(read)) return "files" in read ? read : { ...read, plans: [], input };
  options.onProgress?.(`Finding causes in ${name}`);
  const masks: Part["masks"] = [];
  const keepsMasks = hasLogs || !!options.applied?.length || read.some(({ applyLog }) => applyLog);
  const onMasker = keepsMasks ? (mask: (text: string) => string): unknown => masks.push(mask) : undefined;
  joining.isSeveral ||= read.length > 1;
  const stacks: Stack[] = [];
  const companions: Part["companions"] = [];
  for (const plan of read) {
    const found = [input, input.outer].map((one) => one?.companionsOf?.(plan, read.length === 1));
    const own = found.find((one) => one?.sources) ?? found[0];
    const sources = options.sources ?? own?.sources ?? input.sources ?? input.outer?.sources;
    if (sources) await applySources(plan, sources);
    companions.push(own);
    const location = await joining.locate(plan, input);
    plan.earlier = (await options.earlierOf?.(plan, input)) ?? (await own?.earlier());
    const stack = joining.analyse(plan, onMasker);
    stack.detail.name = stack.detail.name.replace(input.file.name, () => name);
    if (isStale(plan, sources ?? location.files)) stack.detail.stale = true;
    joining.add(plan, stack, location);
    stacks.push(stack);
  }
  const omitted: Omission[] = read.some(({ gap }) => gap) ? ["other-changes"] : [];
  const review: Review = { formatVersion: FORMAT_VERSION, stacks, detail: { omitted, unreadable: [] } };
  const logs = options.applied?.length ? [] : read.map(({ applyLog }) => applyLog);
  return { review, plans: options.revealable === false ? [] : read, masks, logs, input, companions };
}

/** A function of its own, so that the bytes can be freed before the analysis starts. */
async function readInput({ file, twinPlans }: Input, options: OpenOptions): Promise<Plan[] | Shared | Archive> {
  const bytes = ungzip(file.bytes);
  if (isArchive(bytes)) return { files: await filesInArchive(bytes) };
  switch (kindOf(bytes)) {
    case "review":
      return { review: (await import("../share/pack.ts")).parseReview(decodeText(bytes)) };
    case "link":
      return (await import("../share/link.ts")).readLink(decodeText(bytes));
    case "page":
      return (await import("../share/page.ts")).readPage(decodeText(bytes), options.key);
    default: {
      const plans = await readPlans({ name: file.name, bytes });
      return plans.filter((_, at) => !twinPlans?.includes(at));
    }
  }
}

/** An unexpected error's own message could quote a secret, so only its kind is told. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const refusal = new Refusal(
    `whyplan could not make sense of this input (${error instanceof Error ? error.name : "error"}).`,
    "If Terraform or OpenTofu wrote it as it is, this is a fault in whyplan: please report it. The same plan in another form, saved or as JSON, may open.",
  );
  refusal.cause = error;
  return refusal;
}
