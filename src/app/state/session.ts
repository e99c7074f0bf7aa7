import { create } from "zustand";
import { type Client, takeClient } from "../worker/client.ts";
import { type Input, type PickedFile, type Problem, problemOf, type Summary } from "../worker/protocol.ts";
import { startChoices } from "./choices.ts";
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
}

export const useSession = create<SessionState>(() => ({}));

export function cancelReading(): void {
  useSession.getState().reading?.client.close();
  useSession.setState({ reading: undefined });
}

export function showProblem(problem: Problem | undefined): void {
  useSession.setState({ problem });
}

function swapIn(client: Client, summary: Summary, input: Input): void {
  const previous = useSession.getState().session;
  // Left in place, an earlier link would come back on reload.
  if ("files" in input && location.hash) history.pushState(null, "", location.pathname + location.search);
  startChoices(viewFromParameters(new URLSearchParams(summary.view), summary));
  useSession.setState({ session: { id: (previous?.id ?? 0) + 1, client, summary }, reading: undefined });
  previous?.client.close();
}

/** What was open stays open until the new input has been read. */
export async function open(input: Input): Promise<void> {
  cancelReading();
  const client = takeClient();
  const isCurrent = (): boolean => useSession.getState().reading?.client === client;
  useSession.setState({ reading: { client, stage: "Reading" }, problem: undefined });
  const outcome = await client
    .open(input, (stage) => isCurrent() && useSession.setState({ reading: { client, stage } }))
    .catch((error: unknown) => ({ problem: problemOf(error) }));
  if (!isCurrent()) return;
  if (outcome && "summary" in outcome) return swapIn(client, outcome.summary, input);
  cancelReading();
  showProblem(outcome?.problem);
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
