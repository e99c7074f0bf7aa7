import { type Remote, wrap } from "comlink";
import { columnPlacement } from "../../query/graph/column-placement.ts";
import type { Picture, Placement, Point } from "../../query/graph/picture.ts";
import { plainPlacement } from "../../query/graph/plain-placement.ts";
import type { Place } from "./layout.worker.ts";
import LayoutWorker from "./layout.worker.ts?worker&inline";

const TIMEOUT_MS = 8000;
const EXPORT_ROOM = { x: 2000, y: Number.POSITIVE_INFINITY };

interface Engine {
  worker: Worker;
  place: Remote<Place>;
}

let engine: Engine | undefined;

export function layoutWorker(): Engine {
  if (!engine) {
    const worker = new LayoutWorker();
    engine = { worker, place: wrap<Place>(worker) };
  }
  return engine;
}

/** Always gives a placement: columns beside the causes, or else Graphviz's, or plain rows if that fails or takes too long. */
export async function layOut(picture: Picture, room?: Point): Promise<Placement> {
  if (picture.cards.length === 0) return { shapes: {}, routes: {}, plain: false };
  if (picture.cards.some(({ cause }) => cause)) return columnPlacement(picture, room ?? EXPORT_ROOM);
  const used = layoutWorker();
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, TIMEOUT_MS));
  try {
    return await Promise.race([used.place(picture, room), timeout]);
  } catch {
    // Graphviz cannot be interrupted, and is not safe to reuse after a fault.
    used.worker.terminate();
    if (engine === used) engine = undefined;
    return plainPlacement(picture);
  }
}
