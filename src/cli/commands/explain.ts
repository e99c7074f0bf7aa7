import { type Command, Option } from "commander";
import type { FailOn } from "../../model/gate.ts";
import type { Review } from "../../model/review.ts";
import { reviewText } from "../../report/terminal/index.ts";
import { type ValuesChoice, withChosenValues, withValuesToTell } from "../../share/chosen-values.ts";
import { failOnFindings, failOnOption, tellGateNotices, withFailOn } from "../findings.ts";
import { FILES_HELP, type InputOptions, openArguments, withReviewOptions } from "../inputs.ts";
import { terminalStyle, writeText } from "../output.ts";
import { valuesOption } from "../sharing.ts";

async function narrowed(review: Review, address: string | undefined): Promise<Review> {
  return address ? (await import("../../share/subset.ts")).onlyResource(review, address) : review;
}

const FORMATS = {
  text: (review: Review, address?: string, all?: boolean): string =>
    reviewText(review, { ...terminalStyle(), address, all }),
  markdown: async (review: Review, address?: string): Promise<string> => {
    const { reviewMarkdown } = await import("../../report/markdown/index.ts");
    return reviewMarkdown(await narrowed(review, address));
  },
  json: async (review: Review, address?: string): Promise<string> => JSON.stringify(await narrowed(review, address)),
};

interface ExplainOptions extends InputOptions {
  format: keyof typeof FORMATS;
  address?: string;
  all?: boolean;
  values?: ValuesChoice;
  failOn?: FailOn;
}

async function explain(files: string[], options: ExplainOptions): Promise<void> {
  const { format, address, values } = options;
  const opened = await openArguments(files, options, {
    unchangedValues: format === "json" || address !== undefined,
    fingerprints: format === "json" || options.since !== undefined,
  });
  const review = withFailOn(opened.review, options.failOn);
  const shown = format === "json" ? withChosenValues(review, values) : withValuesToTell(review, values);
  await writeText(`${(await FORMATS[format](shown, address, options.all)).trimEnd()}\n`);
  if (format === "json") tellGateNotices(review);
  failOnFindings(review);
}

export function addExplain(program: Command): void {
  const command = program
    .command("explain")
    .description("print the findings, the causes and what each one changes")
    .argument("<file...>", FILES_HELP)
    .option("--address <address>", "explain one resource, from its root cause to its diff")
    .option("--all", "do not shorten long lists in the text")
    .addOption(new Option("--format <format>", "what to print").choices(Object.keys(FORMATS)).default("text"))
    .addOption(valuesOption())
    .addOption(failOnOption());
  withReviewOptions(command).action(explain);
}
