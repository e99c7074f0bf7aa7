import { Refusal } from "../../model/refusal.ts";
import type { Review } from "../../model/review.ts";
import { inline } from "../../report/markdown/escape.ts";
import { failWith, tell, writeResult, writeText } from "../output.ts";
import { failedWith, type Wait } from "./api.ts";
import { type BodyOptions, bodyWriter } from "./body.ts";
import { annotationCommands, appendToJob, stepOutputs } from "./job.ts";
import { commitOf, forgeOf, isAtlantis, pullOf, type TargetOptions, targetOf } from "./settings.ts";
import { threadOf } from "./thread.ts";
import { upsert } from "./upsert.ts";

export interface CommentOptions extends TargetOptions, BodyOptions {
  dryRun?: boolean;
  job?: boolean;
}

const READ_ONLY =
  "The token may not write comments. This is normal for forks and Dependabot. Otherwise, grant pull-requests: write.";

/** Gives the reason for posting nothing where that is no fault, as long as a job summary can take the review. */
async function post(
  bodyFrom: (earlier?: string) => string,
  options: CommentOptions,
  env: NodeJS.ProcessEnv,
  wait?: Wait,
): Promise<string | undefined> {
  const hasSummary = Boolean(env.GITHUB_STEP_SUMMARY);
  if (hasSummary && pullOf(options, env) === undefined) return "This run is not for a pull request.";
  const target = targetOf(options, env);
  try {
    const done = await upsert(threadOf(target), options.key ?? "", bodyFrom, wait);
    tell(`${done} the comment on ${target.repo}${target.forge === "github" ? "#" : "!"}${target.pull}.`);
    return undefined;
  } catch (error) {
    if (!hasSummary || !failedWith(error, 403)) throw error;
    tell(`whyplan: ${error.message}`);
    return READ_ONLY;
  }
}

/** Posts the review, or else leaves it in the job summary. A failure to post is told, and sets the exit code. */
export async function publish(
  review: Review,
  options: CommentOptions,
  env: NodeJS.ProcessEnv,
  wait?: Wait,
): Promise<void> {
  const write = bodyWriter(review, options, {
    forge: forgeOf(options, env),
    commit: commitOf(env),
    inAtlantis: isAtlantis(env),
  });
  let body: string | undefined;
  const bodyFrom = (earlier?: string): string => {
    body ??= write(earlier);
    return body;
  };

  let unposted: string | undefined;
  if (options.dryRun) await writeText(bodyFrom());
  else {
    try {
      unposted = await post(bodyFrom, options, env, wait);
      if (unposted) tell(unposted);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failWith(error);
      unposted = error.message;
    }
  }

  if (env.GITHUB_STEP_SUMMARY && (options.job || unposted)) {
    const why = unposted ? `> **No comment was posted.** ${inline([unposted])}\n\n` : "";
    appendToJob(env.GITHUB_STEP_SUMMARY, `${why}${bodyFrom()}\n`);
    if (unposted) tell("No comment was posted, so the review is in the job summary.");
  }
  if (!options.job) return;
  if (env.GITHUB_OUTPUT) appendToJob(env.GITHUB_OUTPUT, stepOutputs(review));
  await writeResult(annotationCommands(review));
}
