import { proxy, type Remote, transfer, wrap } from "comlink";
import { exampleInput, FIRST_EXAMPLE } from "../start/examples.ts";
import type { History } from "./following.ts";
import type { Held, Reviews } from "./predictions.ts";
import type { Queries } from "./queries.ts";
import type { Opening, Reader, Result } from "./review.worker.ts";
import ReviewWorker from "./review.worker.ts?worker&inline";
import type { Sharing } from "./sharing.ts";
import type { SourceQueries } from "./source.ts";

/** One worker, and one Review that it holds: the real one, or a prediction. */
export interface Client {
  open(opening: Opening, onProgress: (stage: string) => void, marksOf: History["marksOf"]): Promise<Result | undefined>;
  ask<Answer>(query: (queries: Remote<Queries>) => Promise<Answer>): Promise<Answer>;
  askWhole<Answer>(query: (sharing: Remote<Sharing>) => Promise<Answer>): Promise<Answer>;
  askSource<Answer>(query: (source: Remote<SourceQueries>) => Promise<Answer>): Promise<Answer>;
  predict: Reviews["predict"];
  /** The same worker, asked about the prediction with this number. */
  at(number: number): Client;
  close(): void;
}

async function readBlob(blob: Blob): Promise<ArrayBuffer> {
  const bytes = await blob.arrayBuffer();
  return transfer(bytes, [bytes]);
}

function clientOf(worker: Worker, reader: Remote<Reader>): Client {
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  worker.addEventListener("error", () => {
    death = new Error("the worker that holds the plan has stopped.");
    for (const reject of waiting) reject(death);
  });
  /** A dead worker never answers, so its callers must be told. */
  const unlessDead = <Answer>(answer: Promise<Answer>): Promise<Answer> =>
    new Promise((resolve, reject) => {
      if (death) return reject(death);
      waiting.add(reject);
      answer.then(resolve, reject).finally(() => waiting.delete(reject));
    });
  const held = reader.held as unknown as Record<number, { [Part in keyof Held]: Remote<Held[Part]> }>;
  const at = (number: number, own = held[number] as (typeof held)[number]): Client => ({
    open: (opening, onProgress, marksOf) =>
      unlessDead<Result | undefined>(reader.open(opening, proxy(readBlob), proxy(onProgress), proxy(marksOf))),
    ask: (query) => unlessDead(query(own.queries)),
    askWhole: (query) => unlessDead(query(own.sharing)),
    askSource: (query) => unlessDead(query(own.source)),
    predict: (...given) => unlessDead(Promise.resolve(reader.predict(...given))),
    at: (other) => at(other),
    close: () => worker.terminate(),
  });
  return at(0);
}

interface Started {
  client: Client;
  reader: Remote<Reader>;
}

function start(): Started {
  const worker = new ReviewWorker();
  const reader = wrap<Reader>(worker);
  return { client: clientOf(worker, reader), reader };
}

/** A plan that comes sooner than this, as from a script, would only have to wait for the warm-up. */
const WARM_AFTER_MS = 300;

let spare: Started | undefined;

/** Starts the worker for the next opening. While it waits it reviews an example, so that its code is compiled. */
export function warmClient(): void {
  if (spare) return;
  const started = start();
  spare = started;
  setTimeout(() => {
    // A fault here shows again, in words, when a real file is opened.
    if (spare === started) started.reader.warm(exampleInput(FIRST_EXAMPLE), proxy(readBlob)).catch(() => undefined);
  }, WARM_AFTER_MS);
}

/** Each opening gets a worker of its own, so that a refusal or Cancel leaves the open review alone. */
export function takeClient(): Client {
  const { client } = spare ?? start();
  spare = undefined;
  return client;
}
