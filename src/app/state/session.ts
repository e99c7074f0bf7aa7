import { create } from "zustand";
import { uniqueBy } from "../../model/collections.ts";
import type { Item } from "../../model/input-set.ts";
import { isFormat1Id } from "../../share/plan-id.ts";
import { planOfKey } from "../../share/stored-marks.ts";
import { type Client, takeClient } from "../worker/client.ts";
import { type Input, type PickedFile, type Problem, problemOf, type Summary } from "../worker/protocol.ts";
import type { Arrived, Opening, Reply, Result } from "../worker/review.worker.ts";
import type { Version } from "../worker/succession.ts";
import { continueChoices, navigate, restoreAddress, showStartPage, startChoices, useChoices } from "./choices.ts";
import { translator } from "./continuity.ts";
import { storedVersions, storeVersion } from "./history.ts";
import { addMarks, hasFormat1Marks, loadMarks, startMarks, useMarks } from "./marks.ts";
import { forgetReview, keepReview } from "./restoring.ts";
import { startSharing, useSharing } from "./sharing.ts";
import { foldsFromParameters, openingView, viewFromParameters } from "./view.ts";

/** An open review. */
export interface Session {
  id: number;
  client: Client;
  summary: Summary;
  /** By stack: the plan that it came after. */
  predecessors: (Version | undefined)[];
  /** The plans that this tab had open before, the last one first. */
  seen: Version[];
  /** The plans that need not be put in the browser's history, or not again. */
  recorded: Set<string>;
}

interface SessionState {
  session?: Session;
  reading?: { client: Client; stage: string };
  problem?: Problem;
  /** The input that `problem` is about, when a key would open it. */
  locked?: Input;
  /** What was added before the plan that it belongs to. */
  waiting?: Item<PickedFile>[];
  /** A reply that was not opened, because it is about an older plan. */
  lateReply?: { input: Input; key?: string };
  hasMergedReply?: boolean;
}

const MAX_SEEN = 50;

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

export function dismissReply(): void {
  useSession.setState({ lateReply: undefined, hasMergedReply: false });
}

/** A worker that has died has nothing to hand on, which must not keep the next file from opening. */
async function openVersions({ client, summary, predecessors }: Session): Promise<Version[]> {
  const versions = await client.askWhole((review) => review.versions()).catch(() => []);
  return versions.map((version, at) => ({
    ...version,
    previous: predecessors[at]?.plan,
    open: version.open && { ...version.open, key: summary.canReveal ? summary.inputs?.stacks[at]?.key : undefined },
  }));
}

function showView(arrived: Arrived, input: Input, view: string, previous: Session | undefined): boolean {
  const { summary, keptKeys } = arrived;
  if (previous && keptKeys.some(Boolean)) {
    continueChoices(translator(previous.summary, useMarks.getState().checklists, arrived));
    const added = [...keptKeys.keys()].filter((stack) => !keptKeys[stack]);
    if (added.length > 0) navigate(openingView(summary, added.length === 1 ? added[0] : undefined));
    return false;
  }
  const parameters = new URLSearchParams(view);
  // A reload opens a link or a page again by itself.
  const isFromAddress = "hash" in input && input.hash === location.hash;
  startChoices(viewFromParameters(parameters, summary), foldsFromParameters(parameters), isFromAddress);
  return isFromAddress;
}

function swapIn(
  client: Client,
  arrived: Arrived,
  input: Input,
  versions: Version[],
  view = arrived.summary.view,
): void {
  const { summary, checklists, predecessors, keptKeys, wasEncrypted } = arrived;
  const previous = useSession.getState().session;
  const plans = checklists.map(({ plan }) => plan);
  const isFromAddress = showView(arrived, input, view, previous);
  forgetReview();
  if (!isFromAddress && !wasEncrypted) keepReview(client, summary);
  startMarks(arrived);
  const isRelated =
    keptKeys.some(Boolean) ||
    predecessors.some(Boolean) ||
    useSharing.getState().plans.some((plan) => plans.includes(plan));
  startSharing({ ...arrived, plans, isRelated });
  const seen = versions.slice(0, MAX_SEEN).map(({ open: _, ...version }) => version);
  const session = {
    id: (previous?.id ?? 0) + 1,
    client,
    summary,
    predecessors,
    seen,
    recorded: new Set(wasEncrypted ? plans : []),
  };
  useSession.setState({ session, reading: undefined, lateReply: undefined, hasMergedReply: false, waiting: undefined });
  previous?.client.close();
  void recordHistory();
}

/** Puts each open plan that has ticks or notes in the browser's history. */
async function recordHistory(): Promise<void> {
  const { session } = useSession.getState();
  const { marks, checklists } = useMarks.getState();
  const marked = new Set([...marks.ticks, ...marks.notes].map(({ on }) => on.plan));
  const due = checklists.flatMap(({ plan }) => (marked.has(plan) && !session?.recorded.has(plan) ? plan : []));
  if (!session || due.length === 0) return;
  for (const plan of due) session.recorded.add(plan);
  for (const version of await openVersions(session)) if (due.includes(version.plan)) storeVersion(version);
}

/** Takes in what another tab has just said about a plan that an open one came after. */
async function followOtherTab({ key }: StorageEvent): Promise<void> {
  const { client, predecessors } = useSession.getState().session ?? {};
  const earlier = predecessors?.find((version) => version && version.plan === planOfKey(key));
  if (client && earlier)
    addMarks(await client.askWhole((review) => review.marksFrom([earlier], loadMarks(earlier.plan))));
}

useMarks.subscribe(() => queueMicrotask(recordHistory));
addEventListener("storage", followOtherTab);

async function takeMarksOf(reply: Reply, { client, summary }: Session): Promise<void> {
  restoreAddress();
  addMarks(reply.marks);
  startSharing({ ...reply, plans: useSharing.getState().plans, isRelated: true });
  if (reply.isLate) addMarks(await client.askWhole((review) => review.marksFrom(reply.versions, reply.marks)));
  // Marks of format 1 are placed by fingerprints that the open review lacks.
  else if (summary.inputs && reply.versions.some(({ plan }) => isFormat1Id(plan)))
    await open({ set: summary.inputs.set, added: [] });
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
  const { session } = useSession.getState();
  const inTab = session ? [...(await openVersions(session)), ...session.seen] : [];
  const versions = uniqueBy([...inTab, ...storedVersions()], ({ plan, open: isOpen }) => isOpen?.key ?? plan);
  const result = await client
    .open({ input, key, evenIfOlder, versions, hasFormat1Marks: hasFormat1Marks() }, onProgress, async (plan) =>
      loadMarks(plan),
    )
    .catch((error: unknown): Result => ({ problem: problemOf(error) }));
  if (!isCurrent()) return;
  if (result && "summary" in result) return swapIn(client, result, input, inTab, view);
  cancelReading();
  if (!result || "problem" in result) {
    const added = result?.waits && "set" in input ? input.set.items.filter(({ id }) => input.added.includes(id)) : [];
    useSession.setState(({ waiting = [] }) => ({ waiting: [...waiting, ...added] }));
    return showProblem(result?.problem, result?.needsKey ? input : undefined);
  }
  if (session) await takeMarksOf(result.reply, session);
  if (useChoices.getState().isAtStart) showStartPage(false);
  useSession.setState(result.reply.isLate ? { lateReply: { input, key } } : { hasMergedReply: true });
}

/** Opens the review in the URL's fragment, or the one that this page holds. */
export function openLocation(): boolean {
  const embedded = document.getElementById("review")?.textContent ?? undefined;
  const hasReview = embedded !== undefined || new URLSearchParams(location.hash.slice(1)).has("review");
  if (hasReview) void open({ hash: location.hash, embedded });
  return hasReview;
}
