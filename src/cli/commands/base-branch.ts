import type { Command } from "commander";
import { caller, withRetries } from "../comment/api.ts";
import { eventBase, eventOf, PullSchema } from "../comment/event.ts";
import { targetOf } from "../comment/settings.ts";
import { writeResult } from "../output.ts";

async function baseBranch(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const event = eventOf(env);
  if (!event.issue?.pull_request) return eventBase(event);
  // The event of a comment does not say where its pull request goes.
  const { apiUrl, repo, pull, token } = targetOf({}, env);
  const call = caller("GitHub", token);
  return (await withRetries(() => call("GET", `${apiUrl}/repos/${repo}/pulls/${pull}`, PullSchema))).data.base?.ref;
}

/** A step of the Action, and no part of the manual. */
export function addBaseBranch(program: Command): void {
  program
    .command("base-branch", { hidden: true })
    .action(async () => writeResult((await baseBranch(process.env)) ?? ""));
}
