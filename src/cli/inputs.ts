import { type Command, Option } from "commander";
import { Refusal } from "../model/refusal.ts";
import type { Review } from "../model/review.ts";
import { type Input, type Inputs, type Opened, type OpenOptions, openInputs } from "../open/index.ts";
import { isFormat1Id } from "../share/plan-id.ts";
import { atlantisFailed, FAILED_PROJECT } from "./atlantis.ts";
import { earlierReader, rootFolders } from "./earlier.ts";
import { alone, folderAt, inputsAt, sourceFolder, sourcesIn, standardInput, wholeFile } from "./files.ts";
import { acceptFindings } from "./findings.ts";
import { EXIT, tell } from "./output.ts";
import { inputsInPlanDir } from "./plan-dir.ts";
import { findSettings, underSettings, withPacked } from "./settings.ts";

export interface InputOptions {
  source?: string;
  ignore?: string[];
  pageKey?: string;
  base?: string;
  before?: string;
  fetchModules?: boolean;
  since?: string;
  applied?: string[];
  config?: string;
  planDir?: string;
}

type Parts = Pick<OpenOptions, "unchangedValues" | "fingerprints">;

export const FILES_HELP =
  "saved plans, plan JSON, printed plans, archives, states, Reviews, links, pages, folders to search, or - for stdin";

/** The parser of an option that may be given many times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function withSettingsOptions(command: Command): Command {
  return command
    .option("--config <file>", "the team's settings (default: .whyplan.yml, here or in a folder above)")
    .option("--ignore <rule[:address]>", "accept a rule's findings; * matches any text (repeatable)", repeatable);
}

/** Adds the options of every command that reads a Review. */
export function withInputOptions(command: Command): Command {
  command.option("--source <dir>", "the root module's folder, to read plan JSON or a printed plan with its .tf files");
  return withSettingsOptions(command).addOption(
    new Option("--page-key <key>", "the key of an encrypted page").env("WHYPLAN_PAGE_KEY"),
  );
}

export function withEarlierOptions(command: Command): Command {
  return command
    .option("--base <ref>", "prove each cause from the edits of your branch, compared with this git ref")
    .option(
      "--fetch-modules",
      "let terraform or tofu download a version of a module that is not at hand, to prove an upgrade",
    )
    .option(
      "--before <path>",
      "like --base, without git: a diff, an earlier copy of the root module's folder, or an earlier saved plan",
    );
}

/** Adds the input options, and those that compare a plan with a branch or an earlier review. */
export function withReviewOptions(command: Command): Command {
  return withEarlierOptions(withInputOptions(command))
    .option("--since <review>", "mark what is new, different or gone since an earlier plan, Review, link or page")
    .option(
      "--applied <log>",
      "the log of this plan's apply; with --since, of the earlier plan's (repeatable)",
      repeatable,
    );
}

async function inputsFor(argument: string): Promise<Inputs> {
  if (argument === "-") return alone({ name: "standard input", bytes: await standardInput() });
  if (/#(.*&)?review=/.test(argument)) return alone({ name: "link", bytes: Buffer.from(argument) });
  if (/^https?:\/\//.test(argument)) {
    throw new Refusal(
      "This address holds no review, and whyplan downloads nothing.",
      "Put a link in quotes, with all that follows its #. Download a page or a plan first.",
    );
  }
  return inputsAt(argument);
}

async function openAll(
  files: string[],
  options: InputOptions,
  settings: OpenOptions,
  roots = new Map<Input, string[]>(),
): Promise<Opened> {
  const sources = options.source === undefined ? undefined : sourceFolder(options.source);
  const found: Inputs[] = [];
  for (const argument of new Set(files))
    found.push(await (options.planDir ? inputsInPlanDir(argument, options.planDir) : inputsFor(argument)));
  // A diff says nothing without the source, so plan JSON is then read with the source that is at hand.
  const withSources = (input: Input): Input => {
    const [folder] = rootFolders(input, options.source);
    return folder === undefined ? input : { ...input, sources: sourcesIn(folder) };
  };
  const earlierOf = await earlierReader(options, roots);
  const inputs = found.flatMap((one) => (earlierOf ? one.inputs.map(withSources) : one.inputs));
  const applied = await Promise.all((options.applied ?? []).map(wholeFile));
  const given = {
    ...settings,
    earlierOf,
    folderAt,
    applied,
    sources,
    key: options.pageKey,
    revealable: false,
  };
  return openInputs(inputs, given, {
    passedOver: found.flatMap(({ passedOver }) => passedOver),
    logs: found.flatMap(({ logs = [] }) => logs.map((file) => ({ file, isPicked: false }))),
  });
}

async function openSince(argument: string, { pageKey, applied }: InputOptions): Promise<Review> {
  const opened = await openAll([argument], { pageKey, applied }, { unchangedValues: false }).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`--since: ${error.message}`, error.advice, error.commands) : error;
  });
  return opened.review;
}

/**
 * Reads a command's arguments as one Review. An input that cannot be read is told, and sets the exit code. One that only
 * may be a plan leaves that to the gate.
 */
export async function openArguments(files: string[], options: InputOptions, parts: Parts = {}): Promise<Opened> {
  const onDisk = findSettings(files, options);
  const own = options.since === undefined ? options : { ...options, applied: undefined };
  const roots = new Map<Input, string[]>();
  const earlier = options.since === undefined ? undefined : await openSince(options.since, options);
  const meetsFormat1 = earlier?.stacks.some(({ detail }) => detail.planId && isFormat1Id(detail.planId));
  const opened = await openAll(files, own, meetsFormat1 ? { ...parts, fingerprints: "also-format-1" } : parts, roots);
  if (atlantisFailed(process.env)) opened.review.detail.unreadable.push(FAILED_PROJECT);
  for (const { name, message, suspected } of opened.review.detail.unreadable) {
    tell(`whyplan: ${name}: ${message}`);
    if (!suspected) process.exitCode = EXIT.badInput;
  }
  const team = withPacked(onDisk, opened.settings, options);
  const rootsOf = (stack: number): string[] => {
    const { input, companions } = opened.origins[stack] ?? {};
    if (input?.outer && options.source === undefined) return companions?.root ? [companions.root] : [];
    return input ? (roots.get(input) ?? rootFolders(input, options.source).slice(0, 1)) : [];
  };
  const review = earlier ? (await import("./since.ts")).markedSince(opened.review, earlier) : opened.review;
  return {
    ...opened,
    review: acceptFindings(underSettings(review, team && { ...team, rootsOf }), options.ignore ?? []),
  };
}
