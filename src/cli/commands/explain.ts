import type { Command } from "commander";
import { failOnFindings, withFailOn } from "../findings.ts";
import { FILES_HELP, type InputOptions, openArguments, withReviewOptions } from "../inputs.ts";
import { type PrintOptions, partsFor, printReview, withPrintOptions } from "../print.ts";

async function explain(files: string[], options: InputOptions & PrintOptions): Promise<void> {
  const parts = { ...partsFor(options), ...(options.since !== undefined && { fingerprints: true }) };
  const review = withFailOn((await openArguments(files, options, parts)).review, options.failOn);
  await printReview(review, options);
  failOnFindings(review);
}

export function addExplain(program: Command): void {
  const command = program
    .command("explain")
    .description("print the findings, the causes and what each one changes")
    .argument("<file...>", FILES_HELP);
  withReviewOptions(withPrintOptions(command)).action(explain);
}
