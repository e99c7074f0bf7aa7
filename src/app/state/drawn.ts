import { useEffect, useRef } from "react";
import { remember } from "../../model/collections.ts";
import { type Client, warmClient } from "../worker/client.ts";
import { useOpenSession } from "./session.ts";

type Part = "list" | "graph";

const drawn = new WeakMap<Client, Set<Part>>();

/**
 * Sets a mark once for each review, in the frame that shows the later of its two parts: `whyplan:drawn`, or
 * `whyplan:predicted` for a prediction of the reader's edits. `content` is what the part shows.
 */
export function useDrawn(part: Part, content: object | undefined): void {
  const { client, summary } = useOpenSession();
  const isTried = summary.canReveal && summary.stacks.some(({ isPredicted }) => isPredicted);
  const last = useRef<object>(undefined);
  useEffect(() => {
    const parts = remember(drawn, client, () => new Set<Part>());
    // The content of the review before stands until this one has answered.
    const isNew = content !== undefined && content !== last.current;
    last.current = content;
    if (!isNew || parts.has(part) || parts.add(part).size < 2) return;
    requestAnimationFrame(() => {
      if (isTried) return void performance.mark("whyplan:predicted");
      performance.mark("whyplan:drawn");
      // The next file gets a warm worker too, once this one has had the machine to itself.
      setTimeout(warmClient, 3000);
    });
  }, [client, part, content, isTried]);
}
