import { useEffect } from "react";
import { remember } from "../../model/collections.ts";
import { type Client, warmClient } from "../worker/client.ts";

type Part = "list" | "graph";

const drawn = new WeakMap<Client, Set<Part>>();

/** Sets the `whyplan:drawn` mark once for each review, in the frame that shows the later of its two parts. */
export function useDrawn(client: Client, part: Part, isReady: boolean): void {
  useEffect(() => {
    const parts = remember(drawn, client, () => new Set<Part>());
    if (!isReady || parts.has(part) || parts.add(part).size < 2) return;
    requestAnimationFrame(() => {
      performance.mark("whyplan:drawn");
      // The next file gets a warm worker too, once this one has had the machine to itself.
      setTimeout(warmClient, 3000);
    });
  }, [client, part, isReady]);
}
