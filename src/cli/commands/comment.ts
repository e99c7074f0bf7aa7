import { type Command, Option } from "commander";
import type { CommentOptions } from "../comment/index.ts";
import { type FailOn, failOnFindings, failOnOption } from "../findings.ts";
import { FILES_HELP, type InputOptions, openArguments, withReviewOptions } from "../inputs.ts";
import { appUrlOption } from "../sharing.ts";

async function comment(files: string[], options: CommentOptions & InputOptions & { failOn?: FailOn }): Promise<void> {
  const { publish } = await import("../comment/index.ts");
  const { review } = await openArguments(files, options, false);
  await publish(review, options, process.env);
  failOnFindings(review, options.failOn);
}

export function addComment(program: Command): void {
  const command = program
    .command("comment")
    .description("keep one comment up to date on a GitHub pull request or a GitLab merge request")
    .argument("<file...>", FILES_HELP)
    .option("--key <name>", "which comment this is, where a pull request has several")
    .option("--dry-run", "print the comment, and make no request")
    .option("--job", "in GitHub Actions, also write the job summary, annotations and step outputs")
    .option("--page-url <url>", "link to the page that whyplan html wrote")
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
