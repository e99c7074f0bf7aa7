import type { ApplyLog } from "../../model/applied.ts";
import { LIMITS } from "../../model/limits.ts";
import { type Stream, streamsOf } from "../log/streams.ts";
import { ACTIONS_FOLLOW, TOTALS } from "../log/wording.ts";
import { projectIn, withoutCommentMarkup } from "../printed/comments.ts";
import { Lines } from "../printed/lines.ts";
import { tooMany } from "../refusals.ts";
import { readEvent } from "./json.ts";
import { readAction, readError, readProgress } from "./printed.ts";
import { splitAtSuccess } from "./runs.ts";
import { LogBuilder } from "./steps.ts";

export function logsIn(stream: Stream): ApplyLog[] {
  const lines = new Lines(stream.lines);
  const logs: ApplyLog[] = [];
  let builder = new LogBuilder(stream.label);
  const startNext = (label = builder.log.label): void => {
    const isOnlyPlanning =
      !builder.log.totals &&
      builder.log.errors.length + builder.log.invocations.length === 0 &&
      builder.log.steps.every(({ action }) => action === "read");
    if (!isOnlyPlanning && logs.push(...splitAtSuccess(builder.log, builder.stepsBeforeError)) > LIMITS.plansPerFile)
      throw tooMany("runs", LIMITS.plansPerFile);
    builder = new LogBuilder(label);
  };
  for (let whole = lines.take(); whole !== undefined; whole = lines.take()) {
    // A line that is indented more is part of a value.
    const line = whole.startsWith("     ") ? "" : whole.trim();
    const project = projectIn(line);
    const isEvent = line.startsWith("{");
    const endsPlanning = isEvent
      ? readEvent(line, builder) === "planned"
      : line.search(TOTALS) === 0 || line.search(ACTIONS_FOLLOW) === 0;
    if (project || endsPlanning) startNext(project?.label);
    const error = isEvent ? undefined : readError(line, lines);
    if (error) builder.addError(error);
    else if (!isEvent && !readAction(line, lines, builder)) readProgress(line, builder);
    if (builder.log.totals) startNext();
  }
  startNext();
  return logs;
}

/** The runs of `apply` in a log, as printed or with `-json`. */
export function readApplyLogs(text: string): ApplyLog[] {
  return streamsOf(withoutCommentMarkup(text)).flatMap(logsIn);
}
