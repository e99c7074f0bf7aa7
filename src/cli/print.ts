// Prints a Review as text, Markdown or JSON.
import { type Command, Option } from "commander";
import type { FailOn } from "../model/gate.ts";
import type { Review } from "../model/review.ts";
import type { OpenOptions } from "../open/index.ts";
import { reviewText } from "../report/terminal/index.ts";
import { type ValuesChoice, withChosenValues, withValuesToTell } from "../share/chosen-values.ts";
import { failOnOption, tellGateNotices } from "./findings.ts";
import { terminalStyle, writeText } from "./output.ts";
import { valuesOption } from "./sharing.ts";

async function narrowed(review: Review, address: string | undefined): Promise<Review> {
  return address ? (await import("../share/subset.ts")).onlyResource(review, address) : review;
}

const FORMATS = {
  text: (review: Review, address?: string, all?: boolean): string =>
    reviewText(review, { ...terminalStyle(), address, all }),
  markdown: async (review: Review, address?: string): Promise<string> => {
    const { reviewMarkdown } = await import("../report/markdown/index.ts");
    return reviewMarkdown(await narrowed(review, address));
  },
  json: async (review: Review, address?: string): Promise<string> => JSON.stringify(await narrowed(review, address)),
};

export interface PrintOptions {
  format: keyof typeof FORMATS;
  address?: string;
  all?: boolean;
  values?: ValuesChoice;
  failOn?: FailOn;
}

export function withPrintOptions(command: Command): Command {
  return command
    .option("--address <address>", "explain one resource, from its root cause to its diff")
    .option("--all", "do not shorten long lists in the text")
    .addOption(new Option("--format <format>", "what to print").choices(Object.keys(FORMATS)).default("text"))
    .addOption(valuesOption())
    .addOption(failOnOption());
}

/** The slow parts of a Review that this output uses. */
export function partsFor({ format, address }: PrintOptions): Pick<OpenOptions, "unchangedValues" | "fingerprints"> {
  return { unchangedValues: format === "json" || address !== undefined, fingerprints: format === "json" };
}

export async function printReview(review: Review, { format, address, all, values }: PrintOptions): Promise<void> {
  const shown = format === "json" ? withChosenValues(review, values) : withValuesToTell(review, values);
  await writeText(`${(await FORMATS[format](shown, address, all)).trimEnd()}\n`);
  if (format === "json") tellGateNotices(review);
}
