import { type Command, Option } from "commander";
import type { FailOn } from "../../model/gate.ts";
import { Refusal } from "../../model/refusal.ts";
import { noPlanFound } from "../../read/refusals.ts";
import { withValuesToTell } from "../../share/chosen-values.ts";
import { atlantisFailed } from "../atlantis.ts";
import type { CommentOptions } from "../comment/index.ts";
import { failOnFindings, failOnOption, tellGateNotices, withFailOn } from "../findings.ts";
import { FILES_HELP, type InputOptions, openArguments, withReviewOptions } from "../inputs.ts";
import { tell } from "../output.ts";
import { appUrlOption } from "../sharing.ts";

interface Options extends CommentOptions, InputOptions {
  failOn?: FailOn;
  allowNoPlan?: boolean;
}

async function comment(files: string[], options: Options): Promise<void> {
  const { publish } = await import("../comment/index.ts");
  const opened = await openArguments(files, options, { unchangedValues: false }).catch((error) => {
    if (
      options.allowNoPlan &&
      !atlantisFailed(process.env) &&
      files.length === 1 &&
      error instanceof Refusal &&
      error.message === noPlanFound(options.planDir ?? files[0]).message
    )
      return undefined;
    throw error;
  });
  if (!opened) return tell("There is no plan, so there is nothing to comment on.");
  const review = withFailOn(opened.review, options.failOn);
  await publish(withValuesToTell(review), options, process.env);
  tellGateNotices(review);
  failOnFindings(review);
}

export function addComment(program: Command): void {
  const command = program
    .command("comment")
    .description("keep one comment up to date on a GitHub pull request or a GitLab merge request")
    .argument("<file...>", FILES_HELP)
    .option("--key <name>", "name this comment, so that a pull request can have several")
    .option("--dry-run", "print the comment, and make no request")
    .option("--job", "in GitHub Actions, also write the job summary, annotations and step outputs")
    .option("--page-url <url>", "link to the page that whyplan html wrote")
    .option("--plan-dir <dir>", "read the plans from this folder, which has the same subfolders as the checkout")
    .option("--allow-no-plan", "do nothing, and exit 0, if the folder holds no plan")
    .addOption(appUrlOption())
    .addOption(failOnOption())
    .addOption(new Option("--forge <forge>", "where to post (default: from CI)").choices(["github", "gitlab"]))
    .option("--api-url <url>", "the root of its REST API (default: from CI)")
    .option("--repo <path>", "OWNER/NAME, or a GitLab project's path or id (default: from CI)")
    .option("--pull <number>", "the pull or merge request (default: from CI)");
  withReviewOptions(command)
    .addHelpText(
      "after",
      "\nThe token is read from WHYPLAN_TOKEN, or else from GITHUB_TOKEN, GH_TOKEN or GITLAB_TOKEN.",
    )
    .action(comment);
}
