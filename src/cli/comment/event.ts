// What a GitHub Actions run is about, from the event that started it.

import { readFileSync } from "node:fs";
import * as v from "valibot";

const repository = v.object({ id: v.number(), default_branch: v.optional(v.string()) });

export const PullSchema = v.object({
  number: v.number(),
  head: v.optional(v.object({ sha: v.string() })),
  base: v.optional(v.object({ ref: v.string(), repo: v.optional(repository) })),
});
type Pull = v.InferOutput<typeof PullSchema>;

const EventSchema = v.object({
  repository: v.optional(repository),
  pull_request: v.optional(PullSchema),
  issue: v.optional(v.object({ number: v.number(), pull_request: v.optional(v.unknown()) })),
  merge_group: v.optional(v.object({ base_ref: v.string() })),
  workflow_run: v.optional(
    v.object({
      event: v.optional(v.string()),
      head_sha: v.optional(v.string()),
      pull_requests: v.array(v.nullable(PullSchema)),
    }),
  ),
});
type Event = v.InferOutput<typeof EventSchema>;

export function eventOf({ GITHUB_EVENT_PATH }: NodeJS.ProcessEnv): Event {
  try {
    return GITHUB_EVENT_PATH ? v.parse(EventSchema, JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8"))) : {};
  } catch {
    return {};
  }
}

/** A run lists every pull request from its branch, also those into other repositories, whose numbers mean others here. */
function pullOfRun({ workflow_run: run, repository: here }: Event): Pull | undefined {
  const [only, another] = (run?.pull_requests ?? []).filter(
    (pull) => here && pull?.base?.repo?.id === here.id && pull.head?.sha === run?.head_sha,
  );
  return another ? undefined : (only ?? undefined);
}

export function eventPull(event: Event): Pull | undefined {
  return event.pull_request ?? (event.issue?.pull_request ? { number: event.issue.number } : pullOfRun(event));
}

/** The branch that the run's change goes into, where the event names one. */
export function eventBase(event: Event): string | undefined {
  const named = eventPull(event)?.base?.ref ?? event.merge_group?.base_ref.replace(/^refs\/heads\//, "");
  // A run for a fork lists no pull request. The default branch's settings then keep the gate.
  const isForAChange = /^(pull_request|merge_group)/.test(event.workflow_run?.event ?? "");
  return named ?? (isForAChange ? event.repository?.default_branch : undefined);
}
