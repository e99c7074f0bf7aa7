import type { Stack } from "../../model/review.ts";

/* One stack's edits are judged before the stacks are joined. These correct what the join shows to be wrong. */

/** The same pull request may have edited the other stack, so such a cause is never "not from this pull request". */
export function doubtCausesFromUpstream({ causes, detail }: Stack): void {
  const ids = new Set(detail.joined?.causes.map(({ id }) => id));
  for (const cause of causes.filter(({ id, edited }) => ids.has(id) && edited?.length === 0)) {
    cause.edited = null;
    cause.detail.untied = "upstream";
  }
}

/** An edit that changes only an output does change something when another stack uses that output. */
export function dropIdleEditsBehind(stack: Stack, outputs: string[]): void {
  const { excerpts, joined } = stack.detail;
  const lineOf = (index: number | undefined): string => `${excerpts[index ?? -1]?.file}:${excerpts[index ?? -1]?.line}`;
  const origins = (joined?.outputOrigins ?? []).filter(
    ({ path, proved }) => proved && outputs.includes(String(path[0])),
  );
  const lines = new Set(
    origins.flatMap(({ lines }) => lines.flatMap(({ excerpt }) => (excerpt === undefined ? [] : lineOf(excerpt)))),
  );
  if (lines.size > 0) stack.idleEdits = stack.idleEdits?.filter(({ detail }) => !lines.has(lineOf(detail.after)));
}
