import { create } from "zustand";
import { type Client, takeClient } from "../worker/client.ts";
import { type Input, type PickedFile, type Problem, problemOf, type Summary } from "../worker/protocol.ts";
import type { Arrived, LateReply, Opening, Result } from "../worker/review.worker.ts";
import type { Earlier } from "../worker/succession.ts";
import { restoreAddress, startChoices } from "./choices.ts";
import { addMarks, startMarks, useMarks } from "./marks.ts";
import { forgetReview, keepReview } from "./restoring.ts";
import { startSharing, useSharing } from "./sharing.ts";
import { foldsFromParameters, viewFromParameters } from "./view.ts";

/** An open review. */
export interface Session {
  id: number;
  client: Client;
  summary: Summary;
  /** The ids of its plans, in both formats, and of the plans that it has replaced in this tab. */
  plans: string[];
  replaced: string[];
}

interface SessionState {
  session?: Session;
  reading?: { client: Client; stage: string };
  problem?: Problem;
  /** The input that `problem` is about, when a key would open it. */
  locked?: Input;
  /** A reply that was not opened, because it is about an older plan. */
  lateReply?: { input: Input; key?: string };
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

export function dismissLateReply(): void {
  useSession.setState({ lateReply: undefined });
}

function swapIn(client: Client, arrived: Arrived, input: Input, view = arrived.summary.view): void {
  const { summary, relation, checklists, format1Ids } = arrived;
  const previous = useSession.getState().session;
  const ids = checklists.map(({ plan }) => plan);
  const parameters = new URLSearchParams(view);
  // A reload opens a link or a page again by itself.
  const isFromAddress = "hash" in input && input.hash === location.hash;
  startChoices(viewFromParameters(parameters, summary), foldsFromParameters(parameters), isFromAddress);
  forgetReview();
  if (!isFromAddress && !arrived.wasEncrypted) keepReview(client, summary);
  startMarks(arrived);
  startSharing({ ...arrived, plans: ids, isRelated: relation !== "unrelated" });
  const plans = [...ids, ...format1Ids];
  const earlier = relation === "same" || relation === "newer" ? previous : undefined;
  const replaced = [...(earlier?.replaced ?? []), ...((relation === "newer" && earlier?.plans) || [])];
  const session = {
    id: (previous?.id ?? 0) + 1,
    client,
    summary,
    plans,
    replaced: replaced.filter((plan) => !plans.includes(plan)),
  };
  useSession.setState({ session, reading: undefined, lateReply: undefined });
  previous?.client.close();
}

async function takeMarksOf(reply: LateReply, { client }: Session): Promise<void> {
  restoreAddress();
  addMarks(reply.marks);
  startSharing({ ...reply, plans: useSharing.getState().plans, isRelated: true });
  addMarks(await client.askWhole((review) => review.marksFrom(reply)));
}

/** A worker that has died has nothing to hand on, which must not keep the next file from opening. */
async function currentReview(): Promise<Earlier | undefined> {
  const { client, replaced = [] } = useSession.getState().session ?? {};
  const outline = await client?.askWhole((review) => review.outline()).catch(() => undefined);
  return outline && { outline, marks: useMarks.getState().marks, replaced };
}

interface OpenOptions extends Pick<Opening, "key" | "evenIfOlder"> {
  /** The view to open on, as URL parameters. */
  view?: string;
}

/** What was open stays open until the new input has been read. */
export async function open(input: Input, { key, evenIfOlder, view }: OpenOptions = {}): Promise<void> {
  cancelReading();
  const client = takeClient();
  const isCurrent = (): boolean => useSession.getState().reading?.client === client;
  const onProgress = (stage: string): unknown => isCurrent() && useSession.setState({ reading: { client, stage } });
  useSession.setState({ reading: { client, stage: "Reading" }, problem: undefined });
  const result = await client
    .open({ input, key, evenIfOlder, earlier: await currentReview() }, onProgress)
    .catch((error: unknown): Result => ({ problem: problemOf(error) }));
  if (!isCurrent()) return;
  if (result && "summary" in result) return swapIn(client, result, input, view);
  cancelReading();
  if (!result || "problem" in result) return showProblem(result?.problem, result?.needsKey ? input : undefined);
  const { session } = useSession.getState();
  if (session) await takeMarksOf(result.lateReply, session);
  useSession.setState({ lateReply: { input, key } });
}

/** Reads the open plan again, with the configuration as it was. */
export function addEarlier(before: PickedFile[]): void {
  const files = useSession.getState().session?.summary.readFrom?.files;
  if (files && before.length > 0) void open({ files, before });
}

export function openPicked(files: PickedFile[]): void {
  const { readFrom, canReveal: hasPlan } = useSession.getState().session?.summary ?? {};
  const isEarlierFolder = files.every(({ name }) => /^(before|earlier)\//.test(name));
  if (readFrom && hasPlan && isEarlierFolder) addEarlier(files);
  else if (files.length > 0) void open({ files, open: readFrom });
}

/** Opens the review in the URL's fragment, or the one that this page holds. */
export function openLocation(): boolean {
  const embedded = document.getElementById("review")?.textContent ?? undefined;
  const hasReview = embedded !== undefined || new URLSearchParams(location.hash.slice(1)).has("review");
  if (hasReview) void open({ hash: location.hash, embedded });
  return hasReview;
}
