import { create } from "zustand";
import { type Client, takeClient } from "../worker/client.ts";
import { type Input, type PickedFile, type Problem, problemOf, type Summary } from "../worker/protocol.ts";
import type { Result, Reviewing } from "../worker/review.worker.ts";
import type { Earlier } from "../worker/succession.ts";
import { startChoices } from "./choices.ts";
import { startMarks, useMarks } from "./marks.ts";
import { viewFromParameters } from "./view.ts";

/** An open review. */
export interface Session {
  id: number;
  client: Client;
  summary: Summary;
}

interface SessionState {
  session?: Session;
  reading?: { client: Client; stage: string };
  problem?: Problem;
  /** The input that `problem` is about, when a key would open it. */
  locked?: Input;
}

export const useSession = create<SessionState>(() => ({}));

/** For the parts of the page that exist only while a review is open. */
export function useOpenSession(): Session {
  const session = useSession((state) => state.session);
  if (!session) throw new Error("No review is open.");
  return session;
}

export function cancelReading(): void {
  useSession.getState().reading?.client.close();
  useSession.setState({ reading: undefined });
}

export function showProblem(problem: Problem | undefined, locked?: Input): void {
  useSession.setState({ problem, locked });
}

function swapIn(client: Client, { summary, ...reviewing }: { summary: Summary } & Reviewing, input: Input): void {
  const previous = useSession.getState().session;
  // Left in place, an earlier link would come back on reload.
  if ("files" in input && location.hash) history.pushState(null, "", location.pathname + location.search);
  startChoices(viewFromParameters(new URLSearchParams(summary.view), summary));
  startMarks(reviewing);
  useSession.setState({ session: { id: (previous?.id ?? 0) + 1, client, summary }, reading: undefined });
  previous?.client.close();
}

/** A worker that has died has nothing to hand on, which must not keep the next file from opening. */
async function currentReview(): Promise<Earlier | undefined> {
  const { client } = useSession.getState().session ?? {};
  const outline = await client?.askWhole((review) => review.outline()).catch(() => undefined);
  return outline && { outline, marks: useMarks.getState().marks };
}

/** What was open stays open until the new input has been read. */
export async function open(input: Input, key?: string): Promise<void> {
  cancelReading();
  const client = takeClient();
  const isCurrent = (): boolean => useSession.getState().reading?.client === client;
  const onProgress = (stage: string): unknown => isCurrent() && useSession.setState({ reading: { client, stage } });
  useSession.setState({ reading: { client, stage: "Reading" }, problem: undefined });
  const result = await client
    .open({ input, key, earlier: await currentReview() }, onProgress)
    .catch((error: unknown): Result => ({ problem: problemOf(error) }));
  if (!isCurrent()) return;
  if (result && "summary" in result) return swapIn(client, result, input);
  cancelReading();
  showProblem(result?.problem, result?.needsKey ? input : undefined);
}

export function openPicked(files: PickedFile[]): void {
  if (files.length > 0) void open({ files, awaitingSource: useSession.getState().session?.summary.awaitingSource });
}

/** Opens the review in the URL's fragment, or the one that this page holds. */
export function openLocation(): boolean {
  const embedded = document.getElementById("review")?.textContent ?? undefined;
  const hasReview = embedded !== undefined || new URLSearchParams(location.hash.slice(1)).has("review");
  if (hasReview) void open({ hash: location.hash, embedded });
  return hasReview;
}
