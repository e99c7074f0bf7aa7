import { type Command, Option } from "commander";
import { Refusal } from "../model/refusal.ts";
import { type Input, type Opened, openInputs } from "../open/index.ts";
import { inputsAt, sourceFolder, standardInput } from "./files.ts";
import { acceptFindings } from "./findings.ts";
import { EXIT, tell } from "./output.ts";
import { nodeZlib } from "./zlib.ts";

export interface InputOptions {
  source?: string;
  ignore?: string[];
  pageKey?: string;
}

export const FILES_HELP = "saved plans, plan JSON, states, Reviews, links, pages, folders to search, or - for stdin";

/** The parser of an option that may be given many times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Adds the options that every command takes. */
export function withInputOptions(command: Command): Command {
  return command
    .option("--source <dir>", "the root module's folder, to read plan JSON with its .tf files")
    .option("--ignore <rule[:address]>", "accept a rule's findings; * matches any text (repeatable)", repeatable)
    .addOption(new Option("--page-key <key>", "the key of an encrypted page").env("WHYPLAN_PAGE_KEY"));
}

async function inputsFor(argument: string): Promise<Input[]> {
  if (argument === "-") return [{ file: { name: "standard input", bytes: await standardInput() } }];
  if (/#(.*&)?review=/.test(argument)) return [{ file: { name: "link", bytes: Buffer.from(argument) } }];
  if (/^https?:\/\//.test(argument)) {
    throw new Refusal(
      "This address holds no review, and whyplan downloads nothing.",
      "Put a link in quotes, with all that follows its #. Download a page or a plan first.",
    );
  }
  return inputsAt(argument);
}

/** Reads a command's arguments as one Review. An input that cannot be read is told, and sets the exit code. */
export async function openArguments(files: string[], options: InputOptions, unchangedValues = true): Promise<Opened> {
  const sources = options.source === undefined ? undefined : sourceFolder(options.source);
  const inputs: Input[][] = [];
  for (const argument of new Set(files)) inputs.push(await inputsFor(argument));
  const settings = { ...nodeZlib, sources, unchangedValues, key: options.pageKey, revealable: false };
  const opened = await openInputs(inputs.flat(), settings);
  for (const { name, message } of opened.review.detail.unreadable) {
    tell(`whyplan: ${name}: ${message}`);
    process.exitCode = EXIT.badInput;
  }
  return { ...opened, review: acceptFindings(opened.review, options.ignore ?? []) };
}
